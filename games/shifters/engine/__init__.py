"""The turn logic of Shifters. `game.ShiftersEngine` puts it together."""
