"""Stored matches and the step-through board."""
