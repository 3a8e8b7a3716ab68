"""Reading with no signal: a game in one file, and the site as an app."""
