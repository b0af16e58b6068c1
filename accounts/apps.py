from django.apps import AppConfig

from core import chores


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"  # allauth's app is "Accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_confirmed
        from django.contrib.sessions.backends.db import SessionStore

        from accounts import addresses

        email_confirmed.connect(addresses.drop_other_claims)
        chores.every(chores.HOUR, SessionStore.clear_expired)
