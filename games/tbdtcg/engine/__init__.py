"""The turn logic of TBDTCG. `game.TbdtcgEngine` puts it together."""
