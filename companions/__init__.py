"""Shared tables for a game played with real cards: lobby, clock and counters."""
