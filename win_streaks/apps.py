from django.apps import AppConfig


class WinStreaksConfig(AppConfig):
    name = "win_streaks"
    verbose_name = "Win streaks"

    def ready(self) -> None:
        from games import modes
        from games.dealing import starts
        from games.play.endings import game_ended
        from win_streaks import counting, dealing, mode

        modes.register(mode.STREAK)
        starts.offer(dealing.start_next, streak=starts.Field(str))
        game_ended.connect(counting.follow_ending)
