"""A site of each released format is upgraded, and answers as it did."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from functools import cache

import pytest

from tests.release import questions
from tests.release.restore import folder_of
from tests.servers import ROOT, Postgres

pytestmark = pytest.mark.slow
# A group for each format, so that only one worker upgrades its site.
FORMAT_1, FORMAT_2 = (pytest.mark.xdist_group(f"format {number}") for number in (1, 2))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, pytestconfig):
    """Gives what `upgrade.py` finds for a format."""

    @cache
    def upgrade(number):
        environment = {
            **os.environ,
            "FREECELL_DATA_DIR": str(tmp_path_factory.mktemp("released")),
            "SECRET_KEY": questions.SECRET_KEY,
            "REDIS_URL": "",
        }
        with ExitStack() as stack:
            if pytestconfig.getoption("hosted"):
                environment["DATABASE_URL"] = stack.enter_context(Postgres()).spare_url
            command = [sys.executable, "-m", "tests.release.upgrade", str(number)]
            return subprocess.run(
                command, cwd=ROOT, env=environment, capture_output=True, text=True
            )

    def findings(number):
        done = upgrade(number)
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr, done.stderr  # a task logs its failures
        return json.loads(done.stdout)

    return findings


def without_new_fields(found, released):
    if isinstance(found, dict) and isinstance(released, dict):
        return {
            key: without_new_fields(found[key], released[key]) for key in released.keys() & found
        }
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(without_new_fields, found, released))
    return found


@pytest.mark.parametrize(
    "number", [pytest.param(1, marks=FORMAT_1), pytest.param(2, marks=FORMAT_2)]
)
def test_every_answer_is_the_same(upgraded, number):
    released = dict(map(json.loads, (folder_of(number) / "answers.jsonl").read_text().splitlines()))
    found = upgraded(number)["answers"]
    assert found.keys() == released.keys()
    for question, answer in released.items():
        assert without_new_fields(found[question], answer) == answer, question


@pytest.mark.parametrize(
    ("number", "games"),
    [pytest.param(1, [32, 32], marks=FORMAT_1), pytest.param(2, [103, 111], marks=FORMAT_2)],
)
def test_the_audit_is_clean_at_once_and_after_playing_on(upgraded, number, games):
    """Any fault makes the audit raise, and so fails every test of that format."""
    reports = [upgraded(number)[name][0] for name in ("audit", "last_audit")]
    assert reports == [f"All {count} games agree with their logs." for count in games]


@FORMAT_1
def test_the_games_of_format_1_are_packed_and_answer_the_same(upgraded):
    before, packed = upgraded(1)["answers"], upgraded(1)["afterwards"]["packed"]
    after = packed["answers"]
    after["ada download"]["account"] = before["ada download"]["account"]  # asking signed her in
    assert (packed["rows"], after) == ([True, 0], before)


@FORMAT_1
def test_what_was_under_way_in_format_1_goes_on(upgraded):
    """The release itself gave these values, but also linked from ben's profile to his race."""
    found = upgraded(1)["afterwards"]
    del found["packed"]
    assert found == {
        "live": ["games", "races"],
        "profiles": {"ada": 7, "ben": 8},
        "flags": [["ada", False], ["ada", False], ["ada", False], ["ben", True]],
        "refused": [True, True],
        "daily_rank": 2,
        "review": "winnable",
        "new_game": True,
        "new_room": "waiting",
        "removed": 1,
        "races": [
            [
                "ada won 2",
                "ben resigned None",
                "shy expired None",
                "root won None",
                "Guest 6 won 1",
            ],
            [],
            ["ben won 1", "root resigned None"],
            ["ada expired None", "shy expired None"],
        ],
    }


@FORMAT_2
def test_what_was_under_way_in_format_2_goes_on(upgraded):
    """The release itself gave these values."""
    points = [["ben", 3], ["ada", 2], ["cat", 0]]
    assert upgraded(2)["afterwards"] == {
        "mining": [7],
        "duels": {
            "seek": "bot",
            "live": ["live", "ben", "won", 56],
            "challenge": ["recording", "cat", "won", None],
            "recording": ["recording", "cat", "lost", -138],
            "ratings": [["ada", 1701], ["ben", 1370]],
        },
        "race": ["not_allowed", "countdown", "8x3", ["ada", "Guest Zoë"]],
        "daily": {"ranked": True, "rank": 2, "streak": 3, "is_flagged": True},
        "events": {"standings": [False, *points], "removed": "not_allowed", "members": 4},
        "alone": {
            "paused": [1, True],
            "offline": True,
            "streak": [2, 2],
            "lesson": "done",
            "puzzle": "solved",
            "puzzle_rating": [1, 1],
            "retry": "same",
            "review": "winnable",
            "token": "bot",
        },
        "mail": [["ben@example.org", True], "cat"],
        "invitations": [None, "invited-one"],
        "next_days": {
            "race": [["ben", "won", 1], ["cat", "expired", None]],
            "standings": [True, *points],
            "planned": "8x6",
            "repeats": ["upcoming", "open", "over"],
            "games_removed": 0,
        },
    }
