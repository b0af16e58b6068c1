"""Static files: hashed, compressed, and collected when the server starts.

During an upgrade, old and new processes share one folder, and either may be asked for the other's
files. So each file is replaced whole, old ones stay, and any that is there is served.
"""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Without this, a browser could mix a new module with cached old ones that it imports.
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each level of imports

    @cached_property
    def url(self) -> Callable[[str], str]:
        """Remembers each file's address: a page names dozens, and working one out is slow."""
        return cache(super().url)


def application() -> Any:
    """Returns the ASGI application that serves them."""
    files = ServeStaticASGI(
        None,
        settings.STATIC_ROOT,
        settings.STATIC_URL,
        autorefresh=True,
        allow_all_origins=False,
        max_age=0 if settings.DEBUG else 60,
        immutable_file_test=ServeStaticASGI.DEFAULT_IMMUTABLE_FILE_TEST.pattern,
        add_headers_function=_add_headers,
    )
    if settings.DEBUG:  # pages then name the sources, so that an edit shows at once
        files.add_files(settings.STATICFILES_DIRS[0], settings.STATIC_URL)
    return files


def collect_if_changed() -> None:
    """Collects the files unless they are as they were. Call it in one process at a time."""
    root, sources = Path(settings.STATIC_ROOT), _fingerprint()
    stamp = root / ".sources"
    if not stamp.exists() or stamp.read_text() != sources:
        _collect_into(root)
        stamp.write_text(sources)
    # Reads the manifest now, before a process of another version can replace it.
    staticfiles_storage.url("css/base/tokens.css")


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    if url.startswith(f"{settings.STATIC_URL}js/service-worker."):
        headers["Service-Worker-Allowed"] = "/"  # or it would serve only its own folder


def _collect_into(root: Path) -> None:
    with tempfile.TemporaryDirectory(dir=root.parent) as draft:
        command = collectstatic.Command()
        command.storage = HashedStorage(location=draft)
        call_command(command, interactive=False, verbosity=0)
        for file in list(filter(Path.is_file, Path(draft).rglob("*"))):
            target = root / file.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
