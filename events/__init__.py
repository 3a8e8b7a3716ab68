"""Tournaments: checked decklists, Swiss rounds and a round clock."""
