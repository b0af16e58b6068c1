from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save, pre_delete


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"  # allauth's app is "Accounts"

    def ready(self) -> None:
        from allauth.account import signals
        from django.contrib.auth.signals import user_logged_out
        from django.contrib.sessions.backends.db import SessionStore

        from accounts import inbox, pictures
        from accounts.access import tokens
        from accounts.mail import addresses, outbox
        from accounts.notifications import deliveries, devices, notices
        from accounts.signing_in import devices as signed_in
        from accounts.signing_in import pairing
        from core import scheduler

        signals.email_confirmed.connect(addresses.drop_other_claims)
        signals.email_removed.connect(addresses.tell_of_removal)
        post_delete.connect(outbox.drop_mail_to, sender="account.EmailAddress")
        post_delete.connect(tokens.announce_end, sender="accounts.Token")
        post_save.connect(pictures.forget, sender="accounts.User")
        post_delete.connect(pictures.forget, sender="accounts.User")
        user_logged_out.connect(devices.end_with_session)
        signals.password_changed.connect(devices.keep_through_new_password)
        signals.password_set.connect(devices.keep_through_new_password)
        signals.user_logged_in.connect(signed_in.end_surplus)
        user_logged_out.connect(signed_in.forget_this)
        pre_delete.connect(signed_in.end_all, sender="accounts.User")
        inbox.told.connect(notices.queue)
        deliveries.register_tasks()
        scheduler.every(scheduler.HOUR, deliveries.forget_old, "Remove old notifications")
        scheduler.every(scheduler.HOUR, devices.forget_lapsed, "Remove ended push subscriptions")
        scheduler.every(scheduler.HOUR, outbox.forget_old, "Remove old mail")
        scheduler.every(scheduler.HOUR, inbox.forget_old, "Remove old notices")
        scheduler.every(scheduler.HOUR, SessionStore.clear_expired, "Remove expired sessions")
        scheduler.every(scheduler.HOUR, signed_in.forget_ended, "Remove signed-out devices")
        scheduler.every(scheduler.HOUR, pairing.forget_expired, "Remove expired pairings")
