"""Cards too many to keep in memory, such as Altered's Uniques. They are read by code."""
