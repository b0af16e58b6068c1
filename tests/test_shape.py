"""What docs/architecture.md says of the code's shape, where import-linter cannot check it."""

import re

from tests.servers import ROOT
from tests.source import source_files


def files_with(pattern, paths):
    return {str(it.relative_to(ROOT)) for it in paths if re.search(pattern, it.read_text())}


def test_one_module_reads_the_log():
    readers = files_with(
        r"(Command|PackedLog)\.objects|packedlog|\.commands\.|[\"']commands(__|[\"']\))",
        source_files(),
    )
    assert readers == {"games/play/log.py"}


def test_a_game_is_found_by_its_id_only_through_access():
    assert files_with(r"\bfind_games?\b", source_files()) == {
        "games/play/selectors.py",
        "games/access/sight.py",
        "games/live/watching.py",  # the feed, for sockets that have been let in
        "games/admin/games.py",
    }


def test_the_pages_of_a_game_know_no_mode_and_test_no_kind():
    pages = [*ROOT.glob("templates/games/**/*.html"), *ROOT.glob("templates/profiles/*.html")]
    assert not files_with(r"\.seat\b|\.entrant\b|races[/:]|game\.kind|state\.kind", pages)
    assert not files_with(r"\.kind\b", ROOT.glob("static/js/**/*.js"))
