import io
import json
from zipfile import ZipFile

import pytest

from accounts import relations
from accounts.models import Follow, User
from games.models import Game, PackedLog, Result
from modes.tables import dealing, seats
from tests.factories import (
    admin_action,
    as_visitor,
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    do_game_jobs,
    make_daily,
    make_race,
    make_room,
    make_user,
    win,
)
from tests.modes.clubs.steps import act, do_event_jobs, make_club, make_event, play_round
from tests.modes.duels.steps import rated_duel
from tests.modes.tables.steps import make_table, move
from tests.reference import solution
from tests.servers import wait_until
from tests.sockets import Player

pytestmark = pytest.mark.django_db

IN_THE_DOWNLOAD = """win_streaks.Streak win_streaks.StreakGame duels.Side
    clubs.Club clubs.Entry clubs.Event clubs.Membership clubs.Removal
    mfa.Authenticator socialaccount.SocialAccount usersessions.UserSession
    accounts.Delivery accounts.PushSubscription accounts.Reminder
    lessons.Attempt races.Race profiles.KeptAwards sequence.Place
    tables.Deal tables.Seat accounts.FormerName
    puzzles.Attempt puzzles.Mistake puzzles.Puzzle puzzles.PuzzleRating reactions.LeftReaction
    accounts.Block accounts.Notice accounts.Token leaderboards.Rating races.Removal
    accounts.Follow account.EmailAddress games.Command games.Entrant games.Flag games.Retry
    games.Game games.PackedLog games.Result games.Review leaderboards.Standing races.Seat"""
LEFT_OUT = {
    "accounts.Pairing": "a code that lasts a few minutes",
    "accounts.PasskeyHandle": "a random number",
    "admin.LogEntry": "what staff did to other people",
    "duels.Seek": "a search that lasts a few seconds",
    "puzzles.GameToMine": "work that is waiting",
    "reports.Case": "other people's reports of them, which could tell who made them",
}


def download(user):
    archive = ZipFile(io.BytesIO(client_of(user).post("/accounts/data/").getvalue()))
    return {
        name: [*map(json.loads, archive.read(name).splitlines())] for name in archive.namelist()
    }


def test_a_player_downloads_all_their_data_and_nobody_elses(ada, ben):
    Follow.objects.create(follower=ada, followed=ben)
    win(casual(ben))
    do(casual(ada), "1a", "undo", "resign")
    archive = ZipFile(io.BytesIO(client_of(ada).post("/accounts/data/").getvalue()))

    account, game = (json.loads(archive.read(name)) for name in ("account.json", "games.jsonl"))
    assert (account["username"], account["following"]) == ("ada", ["ben"])
    assert "password" not in account
    assert [command["type"] for command in game["commands"]] == ["move", "undo", "resign"]
    assert game["result"]["status"] == "resigned"


def test_it_holds_seats_flags_addresses_and_what_staff_did(ada, ben, root):
    ada.emailaddress_set.create(email="new@example.org")
    win(attempt(ada, make_daily()), seconds=2)
    do_game_jobs()
    race, plays = make_race(ben, ada)
    begin_now(race)
    win(plays[1], seconds=40)
    waiting = make_room(ada)
    for action in ("ban", "unban"):
        admin_action(root, "accounts/user", action, ada, reason="A mistake")
    ada.refresh_from_db()

    files = download(ada)
    (account,), (raced, seated) = files["account.json"], files["races.jsonl"]
    assert account["email_addresses"] == [{"email": "new@example.org", "confirmed": False}]
    assert {action["what"] for action in account["staff_actions"]} == {
        "Banned: A mistake",
        "Ban lifted: A mistake",
    }
    assert {standing["table"] for standing in account["standings"]} == {
        "fastest",
        "par",
        "wins",
        "streak",
    }
    assert (raced["race"], raced["seat"], raced["outcome"]["place"]) == (race.pk, 2, 1)
    assert raced["created_at"]
    assert (seated["race"], seated["outcome"]) == (waiting.pk, None)
    (flag,) = [game["flag"] for game in files["games.jsonl"] if game["flag"]]
    assert "inhuman pace" in flag["evidence"]


def test_it_holds_duels_the_rating_the_inbox_and_blocks(ada, ben):
    duel_id = rated_duel(ada, ben)
    relations.block(ada, make_user("pest"))
    files = download(ada)
    (account,), (duel,), (notice,) = (
        files[name] for name in ("account.json", "duels.jsonl", "inbox.jsonl")
    )
    assert (account["blocking"], account["rating"]["value"]) == (["pest"], 1611)
    assert [(change["points"], change["game"]) for change in account["rating"]["changes"]] == [
        (111, duel["game"])
    ]
    assert (duel["id"], duel["rival"]["name"], duel["outcome"]) == (duel_id, "ben", "won")
    assert duel["attempt"]["elapsed_ms"] == 60_000
    assert notice["url"] == f"/duels/{duel_id}/"


def test_it_holds_the_ways_in_and_no_secret(ada):
    data = {"name": "Firefox", "secret": "hush"}
    ada.authenticator_set.create(type="webauthn", data=data)
    ada.socialaccount_set.create(provider="provider", uid="hush")
    ada.usersession_set.create(session_key="hush", ip="127.0.0.1", user_agent="Firefox/130")
    (account,) = download(ada)["account.json"]
    assert (account["authenticators"][0]["name"], len(account["providers"])) == ("Firefox", 1)
    assert (account["sessions"][0]["ip"], "hush" in str(account)) == ("127.0.0.1", False)


def test_it_holds_clubs_and_events(ada, ben, set_time):
    set_time("2030-05-01 12:00")
    event = make_event(club := make_club(ada, ben))
    game = play_round(ada, event, 2, seconds=60).game
    play_round(ben, event, 2)
    assert download(ada)["events.jsonl"][0]["rank"] is None
    set_time("2030-05-02 12:00")
    do_event_jobs()
    act(ada, club, "remove", player=ben.pk)
    files = download(ada)
    (account,), (member,), (entry,) = (
        files[name] for name in ("account.json", "clubs.jsonl", "events.jsonl")
    )
    assert (account["clubs_founded"], account["events_made"]) == ([club.pk], [event.pk])
    assert (member["name"], member["is_organiser"]) == ("The Smiths", True)
    assert (entry["name"], entry["rank"], entry["points"]) == ("Cup", 1, 2)
    assert [(row["round"], row["game"]) for row in entry["attempts"]] == [(2, game.pk)]
    assert download(ben)["account.json"][0]["removed_from_clubs"] == [club.pk]


def test_it_holds_seats_and_of_shared_games_what_is_theirs(ada, ben):
    table = make_table(ada, ben, left := make_user("left"), idle := make_user("idle"))
    move(table, 3, "1a")
    for user in (left, idle):
        seats.leave(as_visitor(user), table.pk)
    move(table, 1, "2b", "resign")
    do_game_jobs()
    dealing.deal_next(as_visitor(ada), table.pk)
    seats.join(as_visitor(late := make_user("late")), table.pk)

    files = download(ben)
    (seat,), (ended, waiting) = files["tables.jsonl"], files["shared_games.jsonl"]
    assert (seat["table"], seat["seat"], seat["status"]) == (table.pk, 2, "seated")
    assert [command["seat"] for command in ended["commands"]] == [3, 1, 1]
    assert (ended["seats"], ended["finished"], waiting["result"]) == ([2], True, None)
    assert files["games.jsonl"] == []
    (part,) = download(left)["shared_games.jsonl"]
    assert ([command["move"] for command in part["commands"]], "board" in part) == (["1a"], False)
    assert download(idle)["shared_games.jsonl"] == []
    assert [game["id"] for game in download(late)["shared_games.jsonl"]] == [waiting["id"]]


def test_every_table_that_refers_to_a_player_or_a_game_is_accounted_for():
    related = [
        relation for model in (User, Game, Result) for relation in model._meta.related_objects
    ]
    found = {relation.related_model._meta.label for relation in related}
    assert found == {*IN_THE_DOWNLOAD.split(), *LEFT_OUT}


def test_it_is_sent_in_parts_and_holds_packed_games_whole(server, ada):
    games = [win(casual(ada)).game, *(casual(ada).game for _ in range(150))]
    wait_until(lambda: PackedLog.objects.exists())
    reply = Player(server, ada).http.post(f"{server.url}/accounts/data/")
    assert reply.headers["Transfer-Encoding"] == "chunked"
    lines = [*map(json.loads, ZipFile(io.BytesIO(reply.content)).read("games.jsonl").splitlines())]
    assert [line["id"] for line in lines] == [game.pk for game in games]
    assert [command["move"] for command in lines[0]["commands"]] == solution(1)
