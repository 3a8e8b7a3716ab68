"""Matches between people on their own devices."""
