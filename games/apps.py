from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from core import chores


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.dealing import dailies
        from games.moderation import screening
        from games.play import cleaning, deadlines, guests

        user_logged_in.connect(guests.keep_guest_games)
        chores.every(2, deadlines.settle_due)
        chores.every(30, screening.screen_new_wins)
        chores.every(10 * chores.MINUTE, dailies.deal_ahead)
        chores.every(chores.HOUR, cleaning.clean_up)
