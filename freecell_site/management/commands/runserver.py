from typing import Any

from daphne.management.commands import runserver
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from core.scheduler import Scheduler
from freecell_site import restoring
from freecell_site.serving.server import SiteServer
from freecell_site.serving.static_files import collect_if_changed
from staff.reporting import Reporter


class Command(runserver.Command):  # type: ignore[misc]
    help = "Serves pages and sockets, runs the worker's tasks, and restarts when the code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():  # a new site, whose tasks would all fail
            call_command("migrate", verbosity=0)
        if not settings.DEBUG:
            self.stdout.write("To see edits to styles and scripts at once, set DEBUG=on.")
        with restoring.held_off(), Reporter(f"runserver {self.addr}:{self.port}"):
            super().inner_run(*args, **options)

    def server_cls(self, **options: Any) -> SiteServer:
        collect_if_changed()
        server = SiteServer(**options)
        server.start_with(Scheduler().run_for_ever)
        return server

    def get_application(self, options: Any) -> Any:
        """Returns the site's application as it is, since it serves its own static files."""
        return runserver.get_default_application()
