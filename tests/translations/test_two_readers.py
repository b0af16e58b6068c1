"""Two people in one duel, or at one table, each read their own language."""

import pytest
from django.test import Client
from django.utils import translation

from accounts import inbox
from games.reactions import Reaction
from modes.duels import seeking
from modes.duels.bots import LEVELS
from modes.tables import consumers
from modes.tables.models import Seat
from tests.communicators import PATIENCE, call, communicator, in_a_loop
from tests.factories import as_visitor, client_of, post
from tests.modes.duels.steps import end, games_of, live_duel, rated_duel
from tests.modes.tables.steps import make_table
from tests.reactions.steps import react

ENGLISH, PSEUDO = "en", "el-xa"


def in_pseudo(message, **values):
    with translation.override(PSEUDO):
        text = translation.gettext(message)
    assert text != message
    return text.format(**values)


def reading(language):
    return {"headers": {"Accept-Language": language}}


async def opened(path, user, language):
    socket = await communicator(f"/ws/v1/{path}/", user)
    socket.scope["headers"].append((b"accept-language", language.encode()))
    assert await socket.connect(PATIENCE) == (True, None)
    return socket


def test_each_rival_reads_a_duels_report_and_its_notices_in_their_own(ada, ben):
    duel_id = rated_duel(ada, ben)
    hers = client_of(ada).get(f"/duels/{duel_id}/", **reading(ENGLISH)).text
    his = client_of(ben).get(f"/duels/{duel_id}/", **reading(PSEUDO)).text
    assert "You beat ben as the only one to finish." in hers
    assert in_pseudo("{rival} won as the only one to finish.", rival="ada") in his

    game = games_of(duel_id).get(player=ada)
    with translation.override(PSEUDO):
        react(ben, game)
        in_his = [notice.text for notice in inbox.notices_of(ada.pk)]
    said, outcome = (notice.text for notice in inbox.notices_of(ada.pk))
    assert said.startswith(f"ben said “{Reaction.WELL_DONE.label}”")
    assert outcome.startswith("Your duel with ben is over. You won as the only one to finish.")
    assert in_pseudo("Well done!") in in_his[0]
    assert in_pseudo("You won as the only one to finish.") in in_his[1]


@pytest.mark.usefixtures("sockets_in_this_process")
@in_a_loop
async def test_two_sockets_on_one_feed_each_name_a_bot_in_their_own(ada):
    begun = await call(seeking.play_anyone, as_visitor(ada), LEVELS["fox"])
    sockets = [await opened(f"duels/{begun.id}", ada, code) for code in (PSEUDO, ENGLISH)]
    rivals = [(await socket.receive_json_from(PATIENCE))["rival"] for socket in sockets]
    assert rivals == [{"kind": "bot", "name": name} for name in (in_pseudo("Fox bot"), "Fox bot")]


def test_a_bots_name_is_stored_in_english(ada):
    with translation.override(PSEUDO):
        duel_id = seeking.play_anyone(as_visitor(ada), LEVELS["fox"]).id
    assert games_of(duel_id).get(player=None).bot_name == "Fox bot"


@pytest.mark.parametrize(
    ("seconds", "to_her", "to_others"),
    [
        (60, "You won as the only one to finish.", "ada won as the only one to finish."),
        (None, "You drew with 0 cards home each.", "It was a draw, with 0 cards home each."),
    ],
)
def test_a_deleted_rival_is_not_named_in_the_middle_of_a_report(
    ada, ben, seconds, to_her, to_others
):
    duel_id = live_duel(ada, ben)
    end(ada, duel_id, seconds)
    end(ben, duel_id, None)
    ben.delete()
    assert to_her in client_of(ada).get(f"/duels/{duel_id}/").text
    assert to_others in Client().get(f"/duels/{duel_id}/").text


@pytest.mark.usefixtures("sockets_in_this_process")
@in_a_loop
async def test_each_seat_is_told_of_a_guest_in_its_own(ada, ben):
    table = await call(make_table, ada, ben)
    adas = await opened(f"tables/{table.pk}", ada, ENGLISH)
    bens = await opened(f"tables/{table.pk}", ben, PSEUDO)
    await call(post, Client(), f"tables/{table.pk}/name", {"name": "tom"})
    for socket, name in ((adas, "Guest tom"), (bens, in_pseudo("Guest {name}", name="tom"))):
        while len(seats := (await socket.receive_json_from(PATIENCE))["seats"]) < 3:
            pass
        assert (seats[2]["name"], seats[2]["initial"]) == (name, "T")
    running = {one for one in consumers.TableConsumer.running if one.is_open}
    ours = {one for one in running if getattr(one, "table_id", "") == table.pk}
    assert (len(ours), await call(consumers._keep_present, ours)) == (2, {})

    await adas.send_json_to({"type": "react", "reaction": "hello"})
    assert (await bens.receive_json_from(PATIENCE))["reaction"] == "hello"


def test_a_refusal_names_a_guest_in_english_in_its_fields(ada, ben):
    table = make_table(ada, ben)
    Seat.objects.filter(player=ada).update(player=None, guest_id="g" * 32, guest_name="Tom")
    path, body = f"/api/v1/tables/{table.pk}/turns", {"turns": "coach"}
    refusal = client_of(ben).post(path, body, "application/json", **reading(PSEUDO)).json()
    assert refusal["fields"] == {"host": "Guest Tom"}
    assert in_pseudo("Guest {name}", name="Tom") in refusal["message"]
