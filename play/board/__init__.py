"""Draws any game's table in HTML, from its layout and a board."""
