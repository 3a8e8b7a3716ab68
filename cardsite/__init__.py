"""Settings, URLs, the `cardsite` command, and what every app shares."""
