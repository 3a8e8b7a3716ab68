"""The card browser and its search syntax."""
