"""Hints and reviews: the expert, working for a person."""
