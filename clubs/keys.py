"""Ids and keys that cannot be guessed."""

import hashlib
import secrets

TOKEN_PREFIX = "kbt_"
KEYRING = "keys"
"""Where a session keeps the keys that its browser has been given."""

# No look-alikes (0 and o, 1 and l), since an address is sometimes read out or typed.
_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyz"


def _random_text(length: int) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(length))


def new_public_id() -> str:
    """80 bits: knowing it is what lets someone watch."""
    return _random_text(16)


def new_key() -> str:
    """130 bits: knowing it is what lets someone write."""
    return _random_text(26)


def new_token() -> str:
    return TOKEN_PREFIX + _random_text(40)


def digest(token: str) -> str:
    """A token is random and long, so a fast hash keeps it as safe as a slow one would."""
    return hashlib.sha256(token.encode()).hexdigest()
