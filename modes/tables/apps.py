from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class TablesConfig(AppConfig):
    name = "modes.tables"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from games import modes
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from modes.tables import mode, previews, seats

        modes.register(mode.SHARED)
        game_ended.connect(mode.credit_seats)
        guest_signed_in.connect(seats.keep_guest_seats)
        player_blocked.connect(seats.keep_apart)
        pre_delete.connect(seats.free_seats, sender=settings.AUTH_USER_MODEL)
        preview.register(previews.of_invitation, "tables:table")
