from django.apps import AppConfig
from django.db.models.signals import pre_save


class StaffConfig(AppConfig):
    name = "staff"

    def ready(self) -> None:
        from core import scheduler
        from staff import days, groups, reporting

        pre_save.connect(groups.make_way_for_loaded, sender="auth.Group")
        scheduler.every(scheduler.MINUTE, days.count_due, "Count players and games")
        scheduler.every(10 * scheduler.MINUTE, reporting.forget_silent, "Forget stopped processes")
