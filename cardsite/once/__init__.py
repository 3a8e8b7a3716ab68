"""Doing a thing once: a POST that is sent again changes nothing, and gets the first answer."""
