import io

import pytest

from games.engine.importing import MAX_IMPORT_BYTES
from games.models import Game, Layout

pytestmark = pytest.mark.django_db


def test_pasted_moves_become_a_game_to_play_on(client):
    page = client.post("/import/", {"text": "Game #1\r\n1a 2b", "play": ""}, follow=True)
    assert page.context["config"]["state"]["history"]["done"] == [["1a"], ["2b"]]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "one of the two"),
        ({"text": "#1", "file": b"#2"}, "one of the two"),
        ({"text": "#1\n<script>x"}, "&lt;script&gt;x"),
        ({"text": "#1\n6a 6b"}, "both dialects"),
        ({"text": "#1\0"}, "Null characters"),
        ({"file": b"\x89PNG\xff"}, "not UTF-8 or UTF-16 text"),
        ({"file": b"#1".ljust(MAX_IMPORT_BYTES + 1)}, "256 KiB"),
    ],
)
def test_an_unreadable_import_names_its_cause_and_creates_nothing(client, fields, cause):
    body = {name: io.BytesIO(value) if name == "file" else value for name, value in fields.items()}
    page = client.post("/import/", body)
    assert (page.status_code, cause in page.text, "<script>x" in page.text) == (400, True, False)
    assert not Game.objects.exists()
    assert not Layout.objects.exists()


@pytest.mark.parametrize(("button", "elapsed_ms"), [("watch", 0), ("play", 3600_000)])
def test_the_clock_waits_while_an_import_is_only_watched(client, set_time, button, elapsed_ms):
    set_time("2030-05-01 12:00")
    client.post("/import/", {"text": "#1\n1a 2b", button: ""})
    set_time("2030-05-01 13:00")
    state = client.get(f"/api/v1/games/{Game.objects.get().pk}").json()
    assert (state["moves"], state["elapsed_ms"]) == (2, elapsed_ms)
