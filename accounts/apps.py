from django.apps import AppConfig

from core import chores


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"  # allauth's app is "Accounts"

    def ready(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        chores.every(chores.HOUR, SessionStore.clear_expired)
