"""Bot games of one deck, played in the background."""
