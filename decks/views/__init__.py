"""The deck pages."""
