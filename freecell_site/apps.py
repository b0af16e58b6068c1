from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_migrate
from django.utils import translation

from core.database import update_statistics


class SiteConfig(AppConfig):
    name = "freecell_site"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from core import backups, scheduler, words
        from freecell_site import languages, upgrades
        from freecell_site.friends import invitations  # noqa: F401 (it declares its notices)
        from games.solver import pool

        words.translations = translation
        user_signed_up.connect(languages.keep_picked)
        pool.most_workers = settings.FREECELL_SOLVER_WORKERS
        # The signal is sent once for each app with models, and this one has none.
        pre_migrate.connect(upgrades.back_up_first, sender=apps.get_app_config("accounts"))
        scheduler.every(
            10 * scheduler.MINUTE, update_statistics, "Update the database's statistics"
        )
        if backups.are_daily():
            scheduler.every(10 * scheduler.MINUTE, backups.back_up_daily, backups.TASK)
