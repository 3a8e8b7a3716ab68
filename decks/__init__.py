"""Decks: validation, decklists and the builder."""
