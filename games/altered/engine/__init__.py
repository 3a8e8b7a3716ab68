"""The turn logic of Altered. `game.AlteredEngine` puts it together."""
