from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Router, Schema

from accounts.models import User
from accounts.preferences import Preferences
from accounts.refusals import SignInForPreferences
from core.api import or_error

router = Router(tags=["accounts"])


class Me(Schema):
    username: str | None


@router.get("/me", response=or_error({200: Me}))
def me(request: HttpRequest) -> Me:
    """Who is signed in. Also sets the `csrftoken` cookie, which every write needs."""
    get_token(request)
    return Me(username=request.user.get_username() or None)


@router.patch("/me/preferences", response=or_error({200: Preferences}))
def change_preferences(request: HttpRequest, changes: Preferences) -> Preferences:
    """Stores the preferences that are given, and leaves the others as they are."""
    if not isinstance(request.user, User):
        raise SignInForPreferences
    with transaction.atomic():  # another tab may be changing another of them
        locked = User.objects.filter(pk=request.user.pk).select_for_update(no_key=True)
        if not (user := locked.first()):
            raise SignInForPreferences
        user.chosen_preferences |= changes.model_dump(exclude_unset=True)
        user.save(update_fields=["chosen_preferences"])
    return user.preferences
