from django.apps import AppConfig


class StaffConfig(AppConfig):
    name = "staff"

    def ready(self) -> None:
        from core import scheduler
        from staff import days, reporting

        scheduler.every(scheduler.MINUTE, days.count_due, "Count players and games")
        scheduler.every(10 * scheduler.MINUTE, reporting.forget_silent, "Forget stopped processes")
