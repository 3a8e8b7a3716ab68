"""Decklists as people bring them, and as we hand them back. docs/decklists.md lists the forms."""
