"""Password reset links that staff hand over themselves. They are those that mail would carry."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest

from accounts import rights
from accounts.models import User
from accounts.refusals import ResetOfBanned


def make(request: HttpRequest, user: User) -> str:
    rights.require_power_over(request, user)
    if not user.is_active:
        raise ResetOfBanned
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))
