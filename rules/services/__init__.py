"""Asks a game's community services, once the site's owner has turned them on."""
