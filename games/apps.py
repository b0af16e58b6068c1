from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from core import scheduler
        from games.coach import par
        from games.dealing import dailies, stock
        from games.live import watching
        from games.moderation import screening
        from games.play import cleaning, deadlines, endings, guests, log, notices
        from games.previews import of_games, preview

        user_logged_in.connect(guests.keep_guest_games)
        endings.game_ended.connect(screening.queue_screening)
        endings.game_ended.connect(par.follow_win)
        endings.game_ended.connect(log.queue_packing)
        endings.game_ended.connect(watching.tell_watchers)
        endings.game_ended.connect(notices.tell_the_beaten)
        endings.game_ended.connect(notices.tell_the_player)
        par.deal_proved.connect(notices.tell_the_perfect)
        scheduler.every(scheduler.HOUR, stock.look_over, "Look over the stock of deals")
        scheduler.every(5, deadlines.settle_due, "Act on deadlines")
        scheduler.every(10 * scheduler.MINUTE, dailies.deal_ahead, "Deal the coming dailies")
        scheduler.every(scheduler.HOUR, cleaning.clean_up, "Remove unplayed games")
        preview.register(of_games.of_replay, "games:table", "games:replay", "games:watch")
        preview.register(of_games.of_challenge, "games:challenge")
