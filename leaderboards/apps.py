from django.apps import AppConfig
from django.db.models.signals import post_save


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.standings import follow_result

        post_save.connect(follow_result, sender="games.Result")
