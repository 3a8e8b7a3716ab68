"""The API of matches and playtests."""
