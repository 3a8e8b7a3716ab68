"""The pages that show a game's rules."""
