from django.apps import AppConfig

from core import chores


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        from games.play.guests import guest_signed_in
        from races import rooms

        guest_signed_in.connect(rooms.keep_guest_seats)
        chores.every(chores.HOUR, rooms.remove_abandoned)
