"""The turn logic of Time Troopers. `game.TroopersEngine` puts it together."""
