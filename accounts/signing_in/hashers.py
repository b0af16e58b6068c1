"""Hashing passwords, which takes a core for a good part of a second."""

import threading
from unicodedata import normalize

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils.crypto import constant_time_compare

from core.limits import long_wait

_hashing = threading.Lock()  # one at a time, so that a crowd signing in leaves a core for play


class NormalisingHasher(PBKDF2PasswordHasher):
    """Django's own hasher, given a normalised password, since devices write é in two ways."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return self._encode_as_given(normalize("NFC", password), salt, iterations)

    def verify(self, password: str, encoded: str) -> bool:
        """Tries each way of writing the password, since 0.2.0 hashed it as it was typed."""
        stored = self.decode(encoded)
        salt, iterations = str(stored["salt"]), int(stored["iterations"])
        forms = dict.fromkeys([normalize("NFC", password), normalize("NFD", password), password])
        hashes = (self._encode_as_given(form, salt, iterations) for form in forms)
        return any(constant_time_compare(encoded, candidate) for candidate in hashes)

    def _encode_as_given(self, password: str, salt: str, iterations: int | None) -> str:
        with long_wait(), _hashing:
            return super().encode(password, salt, iterations)
