from django.apps import AppConfig

from core import chores


class StaffConfig(AppConfig):
    name = "staff"

    def ready(self) -> None:
        from staff import days

        chores.every(chores.MINUTE, days.count_due, "Count players and games")
