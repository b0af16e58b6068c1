from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """A message that is waiting to be sent, or was given up. `accounts.mail.outbox` sends it."""

    to = models.EmailField(db_index=True, help_text="Blank for a mere test of the mail server.")
    subject = models.TextField()
    body = models.TextField(help_text="Emptied when it is given up, since it holds a key.")
    created_at = models.DateTimeField(default=timezone.now)
    has_failed = models.BooleanField(default=False)
    is_servers_fault = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.subject}, to {self.to}"

    @property
    def is_waiting(self) -> bool:
        """Returns whether it will still be tried."""
        return bool(self.body)
