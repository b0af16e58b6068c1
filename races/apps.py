from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        from games.guests import guest_signed_in
        from races.rooms import keep_guest_seats

        guest_signed_in.connect(keep_guest_seats)
