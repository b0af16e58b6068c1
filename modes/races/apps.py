from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class RacesConfig(AppConfig):
    name = "modes.races"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from core import scheduler
        from games import modes
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from modes.races import mode, results, rooms

        modes.register(mode.RACE)
        game_ended.connect(mode.place_racers)
        guest_signed_in.connect(rooms.keep_guest_seats)
        player_blocked.connect(rooms.keep_apart)
        pre_delete.connect(rooms.free_waiting_seats, sender=settings.AUTH_USER_MODEL)
        scheduler.every(scheduler.HOUR, rooms.remove_abandoned, "Remove abandoned rooms")
        preview.register(results.preview_of_room, "races:room")
