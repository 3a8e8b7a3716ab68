"""Campaign logs."""
