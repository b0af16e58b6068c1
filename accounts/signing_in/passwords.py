"""Django's checks of a new password, in sentences that can be translated whole."""

from django.contrib.auth import password_validation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext


class LengthValidator(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It must contain at least {count} character.",
            "This password is too short. It must contain at least {count} characters.",
            self.min_length,
        ).format(count=self.min_length)


class SimilarityValidator(password_validation.UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        return _("This password is too similar to your name or your email address.")
