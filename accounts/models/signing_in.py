"""What signing in stores, beside allauth's own tables."""

from django.db import models

from accounts.models.user import User


class PasskeyHandle(models.Model):
    """The random name by which an account's passkeys know it.

    allauth would use the account's id, but a first passkey is made before its account is.
    """

    handle = models.CharField(primary_key=True, max_length=32)
    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="passkey_handle")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The passkey handle of {self.user}"


class Pairing(models.Model):
    """A signed-in device's offer to sign in another. A player has one at a time."""

    class Step(models.TextChoices):
        SHOWN = "shown"
        ASKED = "asked"
        APPROVED = "approved"
        USED = "used"

    code = models.CharField(primary_key=True, max_length=8)
    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="pairing")
    session_key = models.CharField(max_length=40, help_text="Of the device that offers.")
    password_mark = models.CharField(max_length=80, help_text="As in that session.")
    step = models.CharField(max_length=8, choices=Step.choices, default=Step.SHOWN)
    device = models.CharField(max_length=80, blank=True, help_text="The one that has asked.")
    number = models.CharField(max_length=2, help_text="Shown on that one, and typed on the other.")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A pairing of {self.user}"

    @property
    def shown_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"
