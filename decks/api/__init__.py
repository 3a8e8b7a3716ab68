"""The API for decks and collections."""
