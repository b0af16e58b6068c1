"""Generated requests and messages never make the site fail."""

import json
from collections import defaultdict

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from accounts.access import tokens
from freecell_site.api import api
from games.play import log
from modes.duels.challenges import challenge
from tests.factories import (
    as_visitor,
    bearer,
    casual,
    do,
    make_daily,
    make_room,
    make_user,
    token_of,
)
from tests.modes.clubs.steps import make_club, make_event
from tests.sockets import GameSocket, Player

QUICK = {"suppress_health_check": list(HealthCheck)}


@pytest.mark.slow
def test_the_api_keeps_to_its_openapi_description(server, ada):
    schema = schemathesis.openapi.from_dict(Player(server).http.get("openapi.json").json())
    player, daily = Player(server, ada), make_daily()
    real = {
        "game_id": do(casual(ada), "1a", "resign").game.pk,
        "race_id": make_room(ada).pk,
        "date": daily.date.isoformat(),
        "number": "1",
        "duel_id": challenge(as_visitor(make_user("ben")), "ada").id,
        "username": "ben",
        "club_id": (club := make_club(ada, make_user("ben"))).pk,
        "event_id": make_event(club, deals=1).pk,
        "token_id": tokens.make(as_visitor(ada), "To revoke")[0].pk,
    }
    by_session = {
        "headers": {"X-CSRFToken": player.http.headers["X-CSRFToken"]},
        "cookies": dict(player.http.cookies),
    }
    by_token = {"headers": bearer(token_of(ada))}
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 15

    for operation in operations:
        modes = st.one_of(
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )

        @settings(max_examples=20, **QUICK)
        @given(modes, st.booleans(), st.sampled_from([by_session, by_token, by_session, {}]))
        def check(case, exists, credentials):
            if credentials:  # otherwise it keeps those that were made up for it
                case.headers.clear()
                case.cookies.clear()
            for name in real.keys() & (case.path_parameters or {}) if exists else ():
                case.path_parameters[name] = real[name]
            case.call_and_validate(
                base_url=server.url,
                **credentials,
                checks=[not_a_server_error, status_code_conformance, response_schema_conformance],
            )

        check()


def test_no_two_schemas_share_a_name():
    """The description would keep only one of them."""
    operations = [
        operation
        for _, router in api._routers
        for view in router.path_operations.values()
        for operation in view.operations
    ]
    found = defaultdict(set)
    for operation in operations:
        for model in filter(None, [*operation.models, *operation.response_models.values()]):
            for name, schema in model.model_json_schema().get("$defs", {}).items():
                found[name].add(tuple(schema.get("enum") or schema["properties"]))
    assert len(found) > 20
    assert [name for name, shapes in found.items() if len(shapes) > 1] == []


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20)
TYPES = st.sampled_from(["move", "move", "undo", "redo", "restart", "finish", "resume", "pause"])
COMMANDS = st.fixed_dictionaries(
    {"type": TYPES},
    optional={
        "move": st.from_regex(r"[1-9a-e][1-9a-h](v[0-9a-f])?", fullmatch=True) | SCALARS,
        "autoplay": SCALARS,
        "count": st.integers(-1, 3) | SCALARS,
    },
)
ANY_JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "seq", "x"]), inner),
    max_leaves=6,
)
FRAMES = (
    ANY_JSON.map(json.dumps) | st.text(max_size=50) | st.binary(max_size=50) | st.just("[" * 4000)
)


def test_any_message_gets_a_state_or_a_known_error(server, ada):
    game = casual(ada).game
    socket = GameSocket(server, game)

    @settings(max_examples=400, **QUICK)
    @given(COMMANDS | FRAMES)
    def check(message):
        seq = socket.state["seq"]
        reply = socket.ask({**message, "seq": seq + 1} if isinstance(message, dict) else message)
        if reply["type"] == "error":
            assert reply["code"] in ("bad_message", "illegal_move", "run_too_long", "not_allowed")
        assert socket.state["seq"] == seq + (reply["type"] == "state")

    check()
    assert len(log.read(game)) == socket.state["seq"] > 0
