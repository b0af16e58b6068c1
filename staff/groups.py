"""Loading a dump into a new database, where a migration has made the Moderators group."""

from typing import Any

from django.contrib.auth.models import Group


def make_way_for_loaded(instance: Group, raw: bool, using: str, **kwargs: Any) -> None:
    """Deletes a group with no members whose name `loaddata` is about to give to another id."""
    if raw:
        namesakes = Group.objects.using(using).filter(name=instance.name, user=None)
        namesakes.exclude(pk=instance.pk).delete()
