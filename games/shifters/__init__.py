"""Shifters CDG."""
