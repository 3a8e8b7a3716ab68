"""Fits the quick bot's weights by self-play, and measures it. See docs/games/altered.md."""
