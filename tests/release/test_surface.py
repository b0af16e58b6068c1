"""Nothing that the user docs of a release show disappears."""

import io
import json

import httpx
import pytest
from django.core.management import call_command

from tests.factories import begin_now, casual, make_race, post, token_of
from tests.release.restore import folder_of
from tests.release.surface import surface
from tests.servers import LOCAL, freecell
from tests.sockets import GameSocket, Player, Socket, command

RELEASED = folder_of(2) / "surface.txt"

STATE = """type id seq ack status kind deal daily par columns cells foundations played moves undos
    elapsed_ms clock_running max_run can_undo can_redo can_finish help_allowed pause_allowed
    assisted ranked unranked_reason variant undo_allowed contest"""
ERROR = "code reason fields message"
SEAT = """seat name ready present game status cards_home moves elapsed_ms place place_may_change
    still_racing"""
RACE = """type id phase public minutes variant difficulty host starts_in_ms ends_in_ms you rematch
    rematch_started rematch_wanted_by seats"""
DUEL = """type id phase game rival rival_game rival_progress outcome rated rating_change challenge
    may_answer unmatched starts_in_ms ends_in_ms open_for_ms"""
LESSONS = """home building cells runs run-limit keeping-cells empty-columns holding-back buried-aces
    first-win"""
# Each variable with a value, and an expression of the settings that then holds.
SETTINGS = {
    "DATABASE_URL": ("postgres://user@127.0.0.1/site", "DATABASES['default']['NAME'] == 'site'"),
    "DEBUG": ("yes", "DEBUG"),
    "EMAIL_FROM": ("Den <den@example.org>", "DEFAULT_FROM_EMAIL == 'Den <den@example.org>'"),
    "EMAIL_URL": ("smtp+tls://user:pass@127.0.0.1:587", "EMAIL_USE_TLS and EMAIL_PORT == 587"),
    "FREECELL_NAME": ("The Den", "FREECELL_NAME == 'The Den'"),
    "FREECELL_PROXY_COUNT": (" 2 ", "FREECELL_PROXY_COUNT == 2"),
    "FREECELL_RATE_LIMITS": ("OFF", "not FREECELL_RATE_LIMITS"),
    "FREECELL_SIGN_UP": ("invite", "FREECELL_SIGN_UP == 'invite'"),
    "FREECELL_URL": ("https://Example.org:443/", "CSRF_TRUSTED_ORIGINS == ['https://example.org']"),
    "REDIS_URL": ("redis://127.0.0.1:1", "CACHES['default']['LOCATION'].endswith(':1')"),
    "SECRET_KEY": ("$tarts with a dollar", "SECRET_KEY == '$tarts with a dollar'"),
}


def missing(names, found):
    return set(names.split()) - set(found)


def test_addresses_fields_codes_flags_and_signatures_stay():
    assert sorted(set(RELEASED.read_text().splitlines()) - set(surface())) == []


def test_the_reasons_of_refusals_stay(client, db):
    """A reason is made from the name of a class, so renaming that would change it."""
    too_early = post(client, "games", {"daily": "2000-01-01"}).json()
    assert too_early["reason"] == "no_such_daily"
    assert not missing("date first", too_early["fields"])
    elsewhere = client.get("/api/v1/me", headers={"Host": "unknown.invalid"})
    assert elsewhere.json()["reason"] == "unknown_host"


def test_the_slugs_of_lessons_stay(client, db):
    assert not missing(
        LESSONS, [lesson["slug"] for lesson in client.get("/api/v1/lessons").json()["entries"]]
    )


@pytest.mark.parametrize(
    ("name", "flag", "fields"),
    [
        ("solve", "--json", "deal verdict line"),
        ("solve", "--summary", "winnable lost unknown"),
        ("verify", "--json", "deal dialect moves won columns cells foundations variant"),
    ],
)
def test_the_json_of_commands_stays(tmp_path, name, flag, fields):
    (game := tmp_path / "game.txt").write_text("#1\nVariant: 8x6\n6a")
    call_command(name, str(game), flag, stdout=(output := io.StringIO()))
    assert not missing(fields, json.loads(output.getvalue()))


def test_the_health_report_stays(server):
    report = httpx.get(f"{server.url}/healthz", **LOCAL).json()
    assert not missing("status database redis solver", report)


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
    assert not missing(f"type seq state {ERROR}", player.ask(command("redo", 1)))
    assert not missing("type seq verdict moves rewind purpose", player.hint())
    assert not missing(STATE, Socket(server, f"/ws/v1/games/{game.pk}/watch/").receive())
    assert player.receive() == {"type": "watchers", "count": 1}
    assert player.do("1a", autoplay=True)["type"] == player.do("undo", count=1)["type"] == "state"
    for word in ("redo", "restart", "pause", "resume", "pause"):
        assert player.do(word)["type"] == "state", word
    assert (
        player.do("resume", ago_ms=1)["type"] == player.do("1a", autoplay="all")["type"] == "state"
    )
    assert player.do("resign")["status"] == "resigned"
    assert player.do("finish")["code"] == "not_allowed"


def test_the_close_codes_stay(server, ada):
    """Those that need neither a wait nor a fault."""
    game = casual(ada).game
    older, newer = GameSocket(server, game), GameSocket(server, game)
    watcher = Socket(server, f"/ws/v1/games/{game.pk}/watch/")
    watcher.send({})
    newer.send("x" * 5000)
    assert [socket.close_code() for socket in (older, watcher, newer)] == [4001, 4403, 1009]


@pytest.mark.parametrize("name", ["1", "617-8x2", "2030-05-01"])
def test_the_messages_of_a_leaderboard_stay(server, name):
    assert Socket(server, f"/ws/v1/boards/{name}/").receive() == {"type": "listening"}


def test_the_messages_of_a_race_stay(server, ada, ben):
    race, _ = make_race(ada, ben)
    begin_now(race)
    message = Socket(server, f"/ws/v1/races/{race.pk}/").receive()
    assert not missing(RACE, message) | missing(SEAT, message["seats"][0])


def test_the_messages_of_a_duel_stay(server, ada):
    player = Player(server, ada)
    message = player.listen(f"duels/{player.post('duels', bot='fox')['id']}").receive()
    assert not missing(DUEL, message) | missing("kind name", message["rival"])
    assert not missing("status cards_home moves elapsed_ms", message["rival_progress"])


def test_the_messages_of_the_inbox_stay_and_a_token_opens_a_socket(server, ada):
    message = Socket(server, "/ws/v1/inbox/", token=token_of(ada)).receive()
    assert (message["type"], message["unread"]) == ("inbox", 0)
