from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from leaderboards import consumers, standings

        game_ended.connect(standings.follow_result)
        guest_signed_in.connect(standings.follow_guest)
        game_ended.connect(consumers.tell_viewers)
