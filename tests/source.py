"""The project's own files, for tests of its shape."""

import tomllib

from tests.servers import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
APPS = _PROJECT["tool"]["importlinter"]["root_packages"]


def source_files():
    """Without migrations, and without the server, since importing it installs a reactor."""
    paths = (path.relative_to(ROOT) for app in APPS for path in (ROOT / app).rglob("*.py"))
    return [
        ROOT / path for path in paths if "migrations" not in path.parts and path.name != "server.py"
    ]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
