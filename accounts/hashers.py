"""Hashing passwords, which takes a core for a good part of a second."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from core.serving.lanes import Lane
from core.serving.visits import waiting_in

HASHING = Lane(at_once=1, most_waiting=40, patience=25)


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's own hashes, made one at a time and without holding up pages."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with waiting_in(HASHING):
            return super().encode(password, salt, iterations)
