"""Steps, choices, seeded dice, replay and bots. Knows no game."""
