import secrets


def new_id() -> str:
    """An unguessable id for a URL: 96 random bits."""
    return secrets.token_hex(12)
