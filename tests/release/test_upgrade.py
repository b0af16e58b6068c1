"""A site made by the first release is upgraded, and answers as it did."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.release import questions
from tests.servers import ROOT, Postgres

ANSWERS = Path(__file__).with_name("format_1") / "answers.jsonl"

# One group, so that only one worker upgrades a site.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("upgrade")]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, pytestconfig):
    environment = {
        **os.environ,
        "FREECELL_DATA_DIR": str(tmp_path_factory.mktemp("released")),
        "SECRET_KEY": questions.SECRET_KEY,
        "REDIS_URL": "",
    }
    with ExitStack() as stack:
        if pytestconfig.getoption("hosted"):
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).spare_url
        done = subprocess.run(
            [sys.executable, "-m", "tests.release.upgrade"],
            cwd=ROOT,
            env=environment,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def without_new_fields(found, released):
    if isinstance(found, dict) and isinstance(released, dict):
        return {
            key: without_new_fields(found[key], released[key]) for key in released.keys() & found
        }
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(without_new_fields, found, released))
    return found


def test_every_answer_is_the_same(upgraded):
    released = dict(map(json.loads, ANSWERS.read_text().splitlines()))
    assert upgraded["answers"].keys() == released.keys()
    for question, answer in released.items():
        assert without_new_fields(upgraded["answers"][question], answer) == answer, question


def test_old_games_are_packed_and_answer_the_same(upgraded):
    before, after = upgraded["answers"], upgraded["packed"]["answers"]
    after["ada download"]["account"] = before["ada download"]["account"]  # asking signed her in
    assert (upgraded["packed"]["rows"], after) == ([True, 0], before)


def test_the_audit_is_clean(upgraded):
    assert upgraded["audit"] == "All 32 games agree with their logs.\n"
    assert upgraded["last_audit"] == "All 32 games agree with their logs.\n"


def test_what_was_under_way_goes_on(upgraded):
    """The release itself gave these values, but also linked from ben's profile to his race."""
    assert upgraded["afterwards"] == {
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
