"""Who can report what, by the API and by the form."""

import datetime as dt

import pytest
from django.utils import timezone

from games.play.endings import set_voided
from modes.clubs import running
from reports import filing
from reports.models import Case, Report
from tests.factories import (
    attempt,
    casual,
    client_of,
    do,
    do_hourly_tasks,
    make_daily,
    make_user,
    post,
    win,
)
from tests.modes.clubs.steps import make_club, make_event, play_round
from tests.profiles.test_download import download
from tests.reports.steps import decide, flagged_win, refusal, report, rows, told, waiting


def test_a_report_made_twice_is_one_and_keeps_its_latest_note(ada, ben):
    replies = [report(ben, player="ADA", note=note) for note in ("One", "Two\n lines", "")]
    assert {(reply.status_code, reply.json()["id"]) for reply in replies} == {
        (201, Report.objects.get(note="Two lines").pk)
    }


def test_what_cannot_be_reported_is_refused_and_leaves_no_case(ada, ben, cy, client):
    make_user("demo-dot")
    banned = make_user("gone")
    banneds, adas, own = (win(casual(user)).game for user in (banned, ada, ben))
    banned.is_active = False
    banned.save()
    set_voided(adas.result, voided=True, reason="A bot")
    guests = post(client, "games", {"deal": 1}).json()["id"]
    club, closed = make_club(ada, ben), make_club(ada, ben, name="Old")
    running.close_club(closed)
    for fields, expected in [
        ({}, (400, "nothing_reported")),
        ({"player": "ben"}, (409, "reporting_oneself")),
        ({"game": own.pk}, (409, "reporting_oneself")),
        ({"player": "nobody"}, (404, "no_such_player")),
        ({"player": "Fox bot"}, (404, "no_such_player")),
        ({"player": "gone"}, (404, "no_such_player")),
        ({"game": banneds.pk}, (409, "already_banned")),
        ({"player": "demo-dot"}, (409, "no_account_to_report")),
        ({"game": guests}, (409, "no_account_to_report")),
        ({"player": "cy", "game": adas.pk}, (400, "not_their_game")),
        ({"game": adas.pk}, (409, "already_voided")),
        ({"game": adas.pk, "club": club.pk}, (400, "game_and_club")),
        ({"club": club.pk}, (400, "club_cannot_cheat")),
        ({"club": club.pk, "player": "cy"}, (409, "no_such_member")),
        ({"club": closed.pk, "reason": "name"}, (409, "club_closed")),
        ({"player": "ada", "reason": "dull"}, (400, "invalid_field")),
        ({"player": "ada", "note": "x" * 501}, (400, "note_too_long")),
        ({"player": "ada", "note": "a\u202eb"}, (400, "unprintable_note")),
    ]:
        assert refusal(report(ben, **fields)) == expected, fields
    asked = {"player": "ada", "reason": "name"}
    assert refusal(post(client, "reports", asked)) == (401, "sign_in_to_report")
    assert not Case.objects.exists()


def test_a_private_game_or_club_is_refused_as_one_that_does_not_exist(ada, ben, cy):
    club = make_club(ada, cy)
    game = play_round(ada, make_event(club, deals=1), seconds=60).game
    for field, real in [("game", game.pk), ("club", club.pk)]:
        for player in ("ada", "cy"):
            hidden, unreal = (report(ben, player=player, **{field: pk}) for pk in (real, "x" * 12))
            assert (hidden.status_code, hidden.json()) == (404, unreal.json())
        assert client_of(ben).get(f"/reports/new/?{field}={real}").status_code == 404
        assert report(cy, player="ada", **{field: real}).status_code == 201


def test_a_daily_win_can_be_reported_unseen_and_a_block_changes_nothing(ada, ben):
    game = win(attempt(ada, make_daily())).game
    ada.blocks.create(blocked=ben)
    ben.blocks.create(blocked=ada)
    assert report(ben, player="ada", game=game.pk).status_code == 201


def test_a_name_or_an_unfinished_game_is_a_report_of_the_player(ada, ben):
    report(ben, "name", game=win(casual(ada)).game.pk)
    report(ben, game=do(casual(ada), "1a").game.pk)
    assert Case.objects.get(player=ada, game=None).reports.count() == 2


def test_after_no_action_the_same_report_waits_a_week(ada, ben, cy, mod, set_time):
    set_time("2030-05-01 12:00")
    report(ben, player="ada")
    decide(mod, "dismiss")
    assert refusal(report(ben, player="ada")) == (409, "report_decided")
    assert waiting(mod) == []
    set_time("2030-05-08 12:01")
    assert report(ben, player="ada").status_code == 201
    assert len(waiting(mod)) == len(rows(mod)) == 1
    decide(mod, "dismiss")
    assert len(told(ben)) == 2


def test_reports_are_limited_in_a_minute_and_in_all(ada, ben, cy, fresh_allowances, monkeypatch):
    monkeypatch.setattr(filing, "MOST_WAITING", 1)
    report(ben, player="ada")
    assert refusal(report(ben, player="cy")) == (409, "too_many_reports")
    statuses = [report(ben, player="ada").status_code for _ in range(9)]
    assert statuses == [201] * 8 + [429]


def test_the_form_says_what_is_wrong_and_keeps_the_note(ada, ben):
    client, path = client_of(ben), "/reports/new/?player=ada"
    page = client.post(path, {"note": "<b>Rude</b>"}).text
    assert ("Choose what is wrong." in page, "&lt;b&gt;Rude" in page) == (True, True)
    assert "500 characters" in client.post(path, {"reason": "name", "note": "x" * 501}).text
    page = client.post(path, {"reason": "name"}, follow=True).text
    assert ("Thank you." in page, "Waiting for staff" in page) == (True, True)
    assert "No reports" in client_of(ada).get("/reports/").text


def test_the_button_is_on_others_pages_and_tells_a_guest_what_to_do(ada, ben, client):
    game, club = win(casual(ada)).game, make_club(ada, ben)
    for page, query in [
        ("/players/ada/", "player=ada"),
        (f"/games/{game.pk}/replay/", f"game={game.pk}"),
    ]:
        link = f'href="/reports/new/?{query}"'
        shown = [
            link in viewer.get(page).text for viewer in (client, client_of(ben), client_of(ada))
        ]
        assert shown == [True, True, False]
    assert f"/reports/new/?club={club.pk}" in client_of(ben).get(club.get_absolute_url()).text
    assert "?next=/reports/new/%3Fplayer%3Dada" in client.get("/reports/new/?player=ada").text


def test_a_report_is_in_its_makers_download_and_nowhere_in_its_subjects(ada, ben, mod):
    game = win(casual(ada)).game
    report(ben, game=game.pk, note="A program")
    decide(mod, "void")
    (line,) = download(ben)["reports.jsonl"]
    assert (
        line.items()
        >= {"name": "ada", "game": game.pk, "note": "A program", "outcome": "voided"}.items()
    )
    adas = download(ada)
    assert (adas["reports.jsonl"], "'ben'" in str(adas), "A program" in str(adas)) == (
        [],
        False,
        False,
    )


@pytest.mark.parametrize("leaver", ["ada", "ben"])
def test_a_report_goes_with_either_account(ada, ben, mod, leaver):
    report(ben, player="ada")
    make_user(leaver).delete()
    assert (Report.objects.count(), rows(mod)) == (0, [])
    assert told(ben) == ["A player whom you reported has deleted their account."] * (
        leaver == "ada"
    )


def test_decided_reports_are_forgotten_but_not_flags_or_what_waits(ada, ben, cy, mod):
    game = flagged_win(ada)
    for fields in ({"game": game.pk}, {"player": "ada"}, {"player": "cy"}):
        report(ben, **fields)
    decide(mod, "ban", game=game)
    Report.objects.update(made_at=timezone.now() - dt.timedelta(days=400))
    Report.objects.exclude(outcome="").update(decided_at=timezone.now() - dt.timedelta(days=181))
    do_hourly_tasks()
    assert Report.objects.get().name == "cy"
    assert set(Case.objects.values_list("player", "game")) == {(ada.pk, game.pk), (cy.pk, None)}
