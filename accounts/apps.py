from django.apps import AppConfig
from django.db.models.signals import post_delete

from core import chores


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"  # allauth's app is "Accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_confirmed, email_removed
        from django.contrib.sessions.backends.db import SessionStore

        from accounts import inbox, tokens
        from accounts.mail import addresses, outbox
        from accounts.signing_in import invitations, staff_invitations

        invitations.register(staff_invitations.KIND, staff_invitations.check)
        email_confirmed.connect(addresses.drop_other_claims)
        email_removed.connect(addresses.tell_of_removal)
        post_delete.connect(outbox.drop_mail_to, sender="account.EmailAddress")
        post_delete.connect(tokens.announce_end, sender="accounts.Token")
        chores.every(1, outbox.send_due, "Send mail")
        chores.every(chores.HOUR, outbox.forget_old, "Remove old mail")
        chores.every(chores.HOUR, inbox.forget_old, "Remove old notices")
        chores.every(chores.HOUR, SessionStore.clear_expired, "Remove expired sessions")
