"""The part of the release's surface that its user docs show."""

import re

from tests.release import surface as whole
from tests.servers import ROOT

PAGES = [ROOT / "README.md", *(it for it in ROOT.glob("docs/*.md") if it.stem != "architecture")]
DOCS = "\n".join(page.read_text() for page in PAGES)
CODE = " ".join(re.findall(r"```.*?```|`[^`]+`", DOCS, re.S))
# api.md promises the addresses of pages, and the docs name these without spelling them out.
NAMED = """/games/<>/ /games/<>/replay/ /games/<>/watch/ /games/<>/challenge/ /import/ /help/
    /daily/<>/ /daily/<>/solution/ /deals/<>/ /deals/<>/solution/ /leaderboards/ratings/ /players/
    /races/<>/ /duels/<>/ /streak/<>/ /clubs/ /clubs/<>/ /events/<>/ /events/<>/standings.csv
    /<>/preview.png /accounts/signup/ /accounts/email/ /accounts/invitation/<>/
    /accounts/confirm-email/<>/ /accounts/password/reset/ /accounts/password/reset/key/<>-<>/"""


def surface():
    return list(filter(_is_shown, whole.surface()))


def _is_shown(line):
    kind, name, *rest = line.split()
    if kind == "address":
        return name in NAMED.split() or f"`{name}`" in re.sub(r"<\w+>", "<>", CODE)
    if kind == "command":
        return not rest or rest[0] == "argument" or rest[0] in re.findall(r"--[\w-]+", CODE)
    if kind == "refusal":
        return f"`{name}`" in CODE
    if kind == "python":  # only the solver's page names any
        function = name.partition("(")[0].rpartition(".")[2]
        return f"`{function}`" in (ROOT / "docs/solver.md").read_text()
    return True  # api.md sends its reader to the OpenAPI description for each field
