from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from accounts.models import Topic
        from accounts.notifications import messages
        from core import scheduler
        from games.coach.par import deal_proved
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from leaderboards import consumers, daily_reminder, previews, standings
        from leaderboards.models import Rating
        from leaderboards.ratings.ledger import fault_in

        game_ended.connect(standings.follow_result)
        guest_signed_in.connect(standings.follow_guest)
        game_ended.connect(consumers.tell_viewers)
        deal_proved.connect(consumers.tell_of_proof)
        audit.register(audit.Check("ratings", "their steps", Rating.objects.all(), fault_in))
        preview.register(previews.of_daily, "daily", "daily_of", "daily_solution")
        preview.register(previews.of_deal, "deal", "deal_solution", query=["variant"])
        game_ended.connect(daily_reminder.note_play)
        messages.register(Topic.REMINDER, daily_reminder.write)
        scheduler.every(scheduler.MINUTE, daily_reminder.queue_due, "Remind players of the daily")
