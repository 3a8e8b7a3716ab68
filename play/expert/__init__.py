"""The expert in stored matches. It thinks in the background process, never in a request."""
