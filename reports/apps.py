from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class ReportsConfig(AppConfig):
    name = "reports"
    verbose_name = "Moderation"

    def ready(self) -> None:
        from core import scheduler
        from games.play.endings import game_ended
        from modes.clubs import running
        from reports import models, outcomes, queue

        post_save.connect(queue.add_flag, "games.Flag")
        game_ended.connect(outcomes.follow_void)
        post_save.connect(outcomes.follow_account, settings.AUTH_USER_MODEL)
        pre_delete.connect(outcomes.follow_deletion, settings.AUTH_USER_MODEL)
        running.closed.connect(outcomes.follow_closing)
        running.name_taken.connect(outcomes.follow_lost_name)
        scheduler.every(scheduler.HOUR, models.forget_old, "Remove old reports")
