"""The three layouts of Altered's deck codes. `games.altered.deck_code` chooses among them."""
