from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.guests import keep_guest_games

        user_logged_in.connect(keep_guest_games)
