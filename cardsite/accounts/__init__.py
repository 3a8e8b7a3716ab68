"""Accounts, guests, API tokens and rate limits."""
