"""Searches rules, glossaries, cards and card rulings. docs/search.md gives the method."""
