"""A table's two sockets, through Channels' `WebsocketCommunicator`: no server is needed."""

import asyncio
import datetime as dt

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import inbox
from core.realtime import pubsub
from games.live.seats import SEAT_CHECK
from games.reactions import REACTIONS
from modes.tables import seats
from modes.tables.consumers import GestureBucket
from modes.tables.models import Seat, Turns
from tests.communicators import PATIENCE, call, communicator, in_a_loop
from tests.factories import as_visitor, make_user, token_of
from tests.modes.tables.steps import go_away, make_table, move
from tests.sockets import command

pytestmark = pytest.mark.usefixtures("sockets_in_this_process")


async def opened(path, user):
    socket = await communicator(f"/ws/v1/{path}/", user)
    assert await socket.connect(PATIENCE) == (True, None)
    socket.first = await socket.receive_json_from(PATIENCE)
    return socket


async def playing(table, *users):
    return [await opened(f"games/{table.game_id}", user) for user in users]


async def pointing(table, *users):
    return [await opened(f"tables/{table.pk}", user) for user in users]


async def heard(socket):
    return await socket.receive_json_from(PATIENCE)


async def ask(socket, word, seq):
    await socket.send_json_to(command(word, seq))
    return await heard(socket)


async def close_code(socket):
    return (await socket.receive_output(PATIENCE))["code"]


async def notices_of(user):
    return await call(lambda: [notice.text for notice in inbox.notices_of(user.pk)])


async def eventually(read, expected):
    for _ in range(PATIENCE * 100):
        if await read() == expected:
            break
        await asyncio.sleep(0.01)
    assert await read() == expected


# The playing socket


@in_a_loop
async def test_each_seat_hears_who_moved_and_whose_move_was_taken_back(ada, ben):
    adas, bens = await playing(await call(make_table, ada, ben), ada, ben)
    assert (bens.first["you"], bens.first["turn"], bens.first["last"]) == (2, None, None)
    acknowledged, told = await ask(adas, "1a", 1), await heard(bens)
    assert (acknowledged["ack"], told["ack"], told["cells"]) == (1, None, acknowledged["cells"])
    assert told["last"] == {"seat": 1, "type": "move", "move": "1a", "autoplay": False}
    await ask(bens, "undo", 2)
    assert (await heard(adas))["last"] == {"seat": 2, "type": "undo", "count": 1, "undid_seat": 1}
    assert await bens.receive_nothing(0.05)


@pytest.mark.parametrize("bens_move", ["2a", "1a"])
@in_a_loop
async def test_of_two_commands_with_one_seq_one_is_stored(ada, ben, bens_move):
    sockets = await playing(await call(make_table, ada, ben), ada, ben)
    for socket, word in zip(sockets, ["1a", bens_move], strict=True):
        await socket.send_json_to(command(word, 1))
    winner, loser_hears, loser = (
        await heard(sockets[0]),
        await heard(sockets[1]),
        await heard(sockets[1]),
    )
    assert (winner["ack"], loser_hears["ack"], loser_hears["last"]["seat"]) == (1, None, 1)
    if bens_move == "1a":  # both wanted the same
        assert loser["ack"] == 1
    else:
        assert (loser["code"], loser["state"]["cells"]) == ("stale", winner["cells"])


@in_a_loop
async def test_a_seat_takes_over_only_its_own_older_socket(ada, ben):
    older, bens, newer = await playing(await call(make_table, ada, ben), ada, ben, ada)
    assert await close_code(older) == 4001
    await ask(newer, "1a", 1)
    assert (await heard(bens))["seq"] == 1


@in_a_loop
async def test_turns_go_round_and_an_undo_gives_one_back(ada, ben):
    cy = await call(make_user, "cy")
    table = await call(lambda: make_table(ada, ben, cy, turns="alternate"))
    adas, bens = await playing(table, ada, ben)
    assert (await ask(bens, "1a", 1))["reason"] == "not_your_turn"
    assert [(await ask(adas, "1a", 1))["turn"], (await heard(bens))["turn"]] == [2, 2]
    assert (await ask(adas, "2b", 2))["reason"] == "not_your_turn"
    assert [(await ask(bens, "2b", 2))["turn"], (await heard(adas))["turn"]] == [3, 3]
    await call(seats.leave, as_visitor(cy), table.pk)
    assert [(await heard(socket))["turn"] for socket in (adas, bens)] == [1, 1]
    assert (await ask(bens, "undo", 3))["turn"] == 2


@in_a_loop
async def test_a_coach_changes_no_card_until_the_host_allows_it(ada, ben):
    table = await call(lambda: make_table(ada, ben, turns="coach"))
    await call(move, table, 1, "1a", "2b", "undo")
    (bens,) = await playing(table, ben)
    for word in ("3b", "undo", "redo", "restart", "finish", "resign"):
        assert (await ask(bens, word, 4))["reason"] == "host_moves_alone"
    await call(seats.set_turns, as_visitor(ada), table.pk, Turns.FREE)
    assert (await heard(bens))["turn"] is None
    assert (await ask(bens, "3b", 4))["ack"] == 4


@in_a_loop
async def test_commands_whose_messages_were_lost_arrive_with_the_history(ada, ben, monkeypatch):
    monkeypatch.setattr(SEAT_CHECK, "seconds", 0.05)
    table = await call(make_table, ada, ben)
    (bens,) = await playing(table, ben)
    await call(transaction.atomic(move), table, 1, "1a", "2b")
    state = await heard(bens)
    assert (state["ack"], state["history"]["done"]) == (None, [["1a"], ["2b"]])


@in_a_loop
async def test_a_player_who_is_away_is_told_of_their_turn_until_they_come(ada, ben):
    table = await call(lambda: make_table(ada, ben, turns="alternate"))
    await call(go_away, ben)
    (adas,) = await playing(table, ada)
    await ask(adas, "1a", 1)
    await eventually(lambda: notices_of(ben), ["It is your turn at the table with ada."])
    await pointing(table, ben)
    assert await notices_of(ben) == []


@in_a_loop
async def test_a_token_and_a_stranger_get_neither_socket(ada, ben):
    table, token = await call(make_table, ada), await call(token_of, ada)
    for path in (f"/ws/v1/games/{table.game_id}/", f"/ws/v1/tables/{table.pk}/"):
        for socket in (await communicator(path, token=token), await communicator(path, ben)):
            assert not (await socket.connect(PATIENCE))[0]


# The table's socket


@pytest.mark.parametrize(
    "gesture",
    [
        {"type": "point", "card": "TH"},
        {"type": "point", "card": None},
        {"type": "suggest", "move": "12v3", "seq": 4},
        {"type": "decline", "from_seat": 1},
        {"type": "react", "reaction": "well_done"},
    ],
)
@in_a_loop
async def test_a_gesture_reaches_the_other_seats_with_nothing_else_in_it(ada, ben, gesture):
    adas, bens = await pointing(await call(make_table, ada, ben), ada, ben)
    (elsewhere,) = await pointing(await call(make_table, ada), ada)
    await bens.send_json_to({**gesture, "seat": 1, "text": "Hello"})
    assert await heard(adas) == {**gesture, "seat": 2}
    assert [await socket.receive_nothing(0.02) for socket in (bens, elsewhere)] == [True, True]


@in_a_loop
async def test_nonsense_is_refused_and_the_socket_stays_open(ada, ben):
    adas, bens = await pointing(await call(make_table, ada, ben), ada, ben)
    for text in (
        "[" * 4000,
        "null",
        '{"type": "chat", "text": "Hello"}',
        '{"type": "point"}',
        '{"type": "point", "card": "7H\\n"}',
        '{"type": "suggest", "move": "Hello"}',
        '{"type": "react", "reaction": "Hello"}',
    ):
        await bens.send_to(text)
        assert (await heard(bens))["code"] == "bad_message", text
    await bens.send_to(bytes_data=b"{}")
    assert (await heard(bens))["code"] == "bad_message"
    await bens.send_json_to({"type": "point", "card": "7H"})
    assert (await heard(adas))["card"] == "7H"


@pytest.mark.parametrize(
    ("gesture", "most"),
    [
        ({"type": "point", "card": "7H"}, GestureBucket.BURST),
        ({"type": "react", "reaction": "oops"}, REACTIONS.per_player),
    ],
)
@in_a_loop
async def test_gestures_have_a_limit(ada, ben, fresh_allowances, monkeypatch, gesture, most):
    monkeypatch.setattr(GestureBucket, "RATE", 0)
    adas, bens = await pointing(await call(make_table, ada, ben), ada, ben)
    for _ in range(most):
        await bens.send_json_to(gesture)
        assert (await heard(adas))["seat"] == 2
    await bens.send_json_to(gesture)
    assert (await heard(bens))["code"] == "rate_limited"
    assert await adas.receive_nothing(0.02)


def present(message):
    return [seat["name"] for seat in message["seats"] if seat["present"]]


@in_a_loop
async def test_the_seats_see_each_other_come_and_go(ada, ben):
    table = await call(make_table, ada, ben)
    await call(go_away, ben)
    (adas,) = await pointing(table, ada)
    assert (present(adas.first), adas.first["you"]) == (["ada"], 1)
    first, second = await pointing(table, ben, ben)
    assert present(await heard(adas)) == ["ada", "ben"]
    await first.disconnect()
    # His other page keeps him there.
    await eventually(lambda: call(lambda: Seat.objects.get(player=ben).is_present), True)
    await second.disconnect()
    await eventually(lambda: call(lambda: Seat.objects.get(player=ben).is_present), False)
    while present(await heard(adas)) != ["ada"]:
        pass
    await adas.disconnect()
    assert seats.group_of(table.pk) not in pubsub._listeners


@pytest.mark.parametrize(("minutes", "told"), [(1, []), (60, ["ben has come to your table."])])
@in_a_loop
async def test_a_return_is_news_but_a_reload_is_not(ada, ben, minutes, told):
    table = await call(make_table, ada, ben)
    await call(go_away, ada)
    await call(go_away, ben, timezone.now() - dt.timedelta(minutes=minutes))
    await pointing(table, ben)
    assert await notices_of(ada) == told


@in_a_loop
async def test_a_removed_player_is_told_and_loses_both_sockets(ada, ben):
    table = await call(make_table, ada, ben)
    sockets, (adas,) = (
        await playing(table, ben) + await pointing(table, ben),
        await pointing(table, ada),
    )
    await call(seats.remove, as_visitor(ada), table.pk, 2)
    for socket in sockets:
        assert ((await heard(socket))["reason"], await close_code(socket)) == ("seat_lost", 4410)
    assert present(await heard(adas)) == ["ada"]
