"""Nothing that was released disappears."""

import json
from pathlib import Path

import pytest

from core.refusals import Refusal
from tests.factories import begin_now, casual, make_race
from tests.release.surface import surface
from tests.servers import freecell
from tests.sockets import GameSocket, Socket, command

RELEASED = Path(__file__).with_name("format_1") / "surface.txt"

STATE = """type id seq ack status kind deal daily par columns cells foundations played moves undos
    elapsed_ms clock_running max_run can_undo can_redo can_finish help_allowed pause_allowed
    assisted ranked unranked_reason"""
SEAT = "seat name ready present game status cards_home moves elapsed_ms place"
RACE = "type id phase public minutes starts_in_ms ends_in_ms you rematch seats"
CODES = """bad_message illegal_move run_too_long not_allowed stale rate_limited unavailable bad_deal
    bad_import ambiguous_dialect sign_in_required spoiler not_found daily_closing race_full
    race_started bad_request csrf method_not_allowed too_large"""
# Each variable with a value, and an expression of the settings that then holds.
SETTINGS = {
    "DATABASE_URL": ("postgres://user@127.0.0.1/site", "DATABASES['default']['NAME'] == 'site'"),
    "DEBUG": ("yes", "DEBUG"),
    "EMAIL_URL": ("smtp+tls://user:pass@127.0.0.1:587", "EMAIL_USE_TLS and EMAIL_PORT == 587"),
    "FREECELL_PROXY_COUNT": (" 2 ", "FREECELL_PROXY_COUNT == 2"),
    "FREECELL_RATE_LIMITS": ("OFF", "not FREECELL_RATE_LIMITS"),
    "FREECELL_URL": ("https://Example.org:443/", "CSRF_TRUSTED_ORIGINS == ['https://example.org']"),
    "REDIS_URL": ("redis://127.0.0.1:1", "CACHES['default']['LOCATION'].endswith(':1')"),
    "SECRET_KEY": ("$tarts with a dollar", "SECRET_KEY == '$tarts with a dollar'"),
}


def missing(names, found):
    return set(names.split()) - set(found)


def test_routes_fields_flags_and_signatures_stay():
    assert sorted(set(RELEASED.read_text().splitlines()) - set(surface())) == []


def test_codes_of_refusals_stay():
    def codes(kind):
        return {getattr(kind, "code", None)}.union(*map(codes, kind.__subclasses__()))

    surface()  # imports every app
    assert not missing(CODES, codes(Refusal))


def test_settings_stay(tmp_path):
    checks = {name: check for name, (_, check) in SETTINGS.items()}
    checks["FREECELL_DATA_DIR"] = f"STATIC_ROOT.is_relative_to({str(tmp_path.resolve())!r})"
    script = (
        "import json, freecell_site.settings as module\n"
        f"print(json.dumps({{name: eval(it, vars(module)) for name, it in {checks!r}.items()}}))"
    )
    values = {name: value for name, (value, _) in SETTINGS.items()}
    done = freecell("shell", "--no-imports", "-c", script, FREECELL_DATA_DIR=tmp_path, **values)
    assert json.loads(done.stdout or "null") == dict.fromkeys(checks, True), done.stderr


def test_the_messages_of_a_game_stay(server, ada):
    game = casual(ada).game
    player = GameSocket(server, game)
    assert not missing(f"{STATE} history", player.state)
    assert not missing("start done undone", player.state["history"])
    assert not missing("type seq code message state", player.ask(command("redo", 1)))
    assert not missing("type seq verdict moves rewind purpose", player.hint())
    assert not missing(STATE, Socket(server, f"/ws/v1/games/{game.pk}/watch/").receive())
    assert player.receive() == {"type": "watchers", "count": 1}
    assert player.do("1a", autoplay=True)["type"] == player.do("undo", count=1)["type"] == "state"
    for word in ("redo", "restart", "pause", "resume", "resign"):
        assert player.do(word)["type"] == "state", word
    assert player.do("finish")["code"] == "not_allowed"


@pytest.mark.parametrize("name", ["1", "2030-05-01"])
def test_the_messages_of_a_leaderboard_stay(server, name):
    assert Socket(server, f"/ws/v1/boards/{name}/").receive() == {"type": "listening"}


def test_the_messages_of_a_race_stay(server, ada, ben):
    race, _ = make_race(ada, ben)
    begin_now(race)
    message = Socket(server, f"/ws/v1/races/{race.pk}/").receive()
    assert not missing(RACE, message) | missing(SEAT, message["seats"][0])
