"""Bringing cards and games in from files and from the network."""
