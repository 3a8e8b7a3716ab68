"""The turn logic of Shards of Infinity. `game.ShardsEngine` puts it together."""
