"""Altered."""
