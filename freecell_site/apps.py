from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from core import chores
from core.statistics import update_statistics


class SiteConfig(AppConfig):
    name = "freecell_site"

    def ready(self) -> None:
        from freecell_site import upgrades

        # The signal is sent once for each app with models, and this one has none.
        pre_migrate.connect(upgrades.back_up_first, sender=apps.get_app_config("accounts"))
        chores.every(10 * chores.MINUTE, update_statistics, "Update the database's statistics")
