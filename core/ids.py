"""Ids that appear in addresses, and so must not be guessable."""

from django.utils.crypto import get_random_string


def new_id() -> str:
    return get_random_string(12)  # 71 bits


def is_id(text: str) -> bool:
    """Says whether text has the form of an id, and so is safe to look up."""
    return len(text) == 12 and text.isascii() and text.isalnum()
