"""Static files: hashed, compressed, and collected when the server starts.

During an upgrade, old and new processes share one folder, and either may be asked for the other's
files. So each file is replaced whole, old ones stay for a while, and any that is there is served.
"""

import datetime as dt
import hashlib
import tempfile
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from servestatic.base import ServeStaticBase
from servestatic.storage import CompressedManifestStaticFilesStorage

OLD_FILES_STAY = dt.timedelta(days=30)


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Without this, a browser could mix a new module with cached old ones that it imports.
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each level of imports

    @cached_property
    def url(self) -> Callable[[str], str]:
        """A page names dozens of files, and working an address out is slow."""
        return cache(super().url)


class StaticMiddleware(ServeStaticBase):  # type: ignore[misc]
    """ServeStatic's own middleware is async only, and knows only the files that it started with."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(
            get_response,
            settings.STATIC_ROOT,
            settings.STATIC_URL,
            autorefresh=True,
            immutable_file_test=self.DEFAULT_IMMUTABLE_FILE_TEST.pattern,
        )
        if settings.DEBUG:  # pages then name the sources, so that an edit shows at once
            self.add_files(settings.STATICFILES_DIRS[0], settings.STATIC_URL)
            self.max_age = 0

    def initialize(self) -> None:
        pass

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(settings.STATIC_URL):
            page: HttpResponse = self.application(request)
            return page
        if not (file := self.find_file(request.path)):
            return HttpResponse("There is no such file.", "text/plain", status=404)
        found = file.get_response(request.method, request.META)
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        if request.path.startswith(f"{settings.STATIC_URL}js/service-worker."):
            response["Service-Worker-Allowed"] = "/"  # or it would serve only its own folder
        if found.file:
            response.content = found.file.read()
            found.file.close()
        return response


def collect_if_changed() -> None:
    """Call it in one process at a time."""
    root, sources = Path(settings.STATIC_ROOT), _fingerprint()
    stamp = root / ".sources"
    if not stamp.exists() or stamp.read_text() != sources:
        if stamp.exists():
            _remove_older_than(stamp.stat().st_mtime, root)
        _collect_into(root)
        stamp.write_text(sources)
    # Reads the manifest now, before a process of another version can replace it.
    staticfiles_storage.url("css/base/elements.css")


def _collect_into(root: Path) -> None:
    with tempfile.TemporaryDirectory(dir=root.parent) as draft:
        command = collectstatic.Command()
        command.storage = HashedStorage(location=draft)
        call_command(command, interactive=False, verbosity=0)
        for file in [it for it in Path(draft).rglob("*") if it.is_file()]:
            target = root / file.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
            file.replace(target)


def _remove_older_than(last_collected: float, root: Path) -> None:
    """Counted from the last collection, so that the version that is running keeps its files."""
    oldest = last_collected - OLD_FILES_STAY.total_seconds()
    for file in root.rglob("*"):
        if file.is_file() and file.stat().st_mtime < oldest:
            file.unlink()


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
