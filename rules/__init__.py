"""Games, cards and rules: loading, import and search."""
