from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class ReactionsConfig(AppConfig):
    name = "reactions"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from games.play.guests import guest_signed_in
        from reactions import leaving, notices

        guest_signed_in.connect(leaving.keep_guest_reactions)
        player_blocked.connect(notices.withdraw_those_blocked)
        post_save.connect(notices.withdraw_if_banned, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(notices.withdraw_all_sent, sender=settings.AUTH_USER_MODEL)
