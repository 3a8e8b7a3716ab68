"""The pages under /events/."""
