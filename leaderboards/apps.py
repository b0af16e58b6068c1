from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.play.endings import game_ended
        from leaderboards import consumers, standings

        game_ended.connect(standings.follow_result)
        game_ended.connect(consumers.tell_viewers)
