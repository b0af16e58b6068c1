from django.apps import AppConfig


class WinStreaksConfig(AppConfig):
    name = "modes.streaks"
    label = "win_streaks"
    verbose_name = "Win streaks"

    def ready(self) -> None:
        from games import modes
        from games.dealing import starts
        from games.play.endings import game_ended
        from games.previews import preview
        from modes.streaks import counting, dealing, mode, previews

        modes.register(mode.STREAK)
        starts.offer(
            dealing.start_next,
            streak=starts.Field(str, about="A variant, for the next game of its win streak."),
        )
        game_ended.connect(counting.follow_ending)
        preview.register(previews.of_run, "win_streaks:run")
