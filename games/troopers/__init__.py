"""Time Troopers."""
