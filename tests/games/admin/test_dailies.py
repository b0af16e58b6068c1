import datetime as dt
from dataclasses import replace
from functools import cache

import pytest

from games.engine.boards import format_board
from games.engine.deal_numbers import number_of
from games.engine.deals import numbered_deal, seeded_deal
from games.engine.moves import parse_line
from games.engine.position import Position
from games.engine.rules import play_line
from games.models import Daily, Layout
from tests.factories import admin_action, make_daily, post, staff_log

NEW, OTHER = seeded_deal(b"new"), seeded_deal(b"other")
_FIRST, _SECOND, _THIRD, *_OTHERS = numbered_deal(11982).columns
# With two cards exchanged, that deal is still lost and has no number.
LOST = Position((_THIRD[:1] + _FIRST[1:], _SECOND, _FIRST[:1] + _THIRD[1:], *_OTHERS))

_number_of = cache(number_of)


@pytest.fixture(autouse=True)
def remembered_numbers(monkeypatch):
    """Looking for a board's number takes seconds, and these tests enter the same few boards."""
    monkeypatch.setattr("games.moderation.dailies.number_of", _number_of)


def add(staff, date, position=None):
    body = {"date": date, "new_board": format_board(position) if position else ""}
    return staff.post("/admin/games/daily/add/", body, follow=True).text


def test_staff_see_the_board_of_an_open_daily(staff):
    daily = make_daily()
    assert daily.layout.board in staff.get(f"/admin/games/daily/{daily.date}/change/").text


def test_only_a_future_daily_is_dealt_again(staff, root):
    today, tomorrow = make_daily(), make_daily(dt.date(2030, 5, 2))
    page = admin_action(root, "games/daily", "deal_again", today, tomorrow).text
    assert "The daily of 2030-05-01 is fixed" in page
    kept, fresh = (daily.layout for daily in Daily.objects.order_by("date"))
    assert kept.board == today.layout.board != fresh.board
    assert play_line(fresh.position, parse_line(fresh.solution)).is_won
    assert (staff_log(), Layout.objects.count()) == (["Dealt afresh."], 2)


def test_a_board_is_entered_until_its_date_begins(staff, set_time):
    first, second = map(format_board, (NEW, OTHER))
    staff.post("/admin/games/daily/add/", {"date": "2030-05-09", "new_board": first})
    assert Daily.objects.get().layout.board == first
    staff.post("/admin/games/daily/2030-05-09/change/", {"new_board": second})
    set_time("2030-05-09 00:00")
    assert (
        staff.post("/admin/games/daily/2030-05-09/change/", {"new_board": first}).status_code == 403
    )
    assert (Daily.objects.get().layout.board, staff_log()) == (second, ["Board entered."] * 2)


@pytest.mark.parametrize(
    ("date", "board", "cause"),
    [
        ("2030-05-09", format_board(LOST), "the verdict is lost"),
        ("2030-05-09", format_board(numbered_deal(31999)), "That is deal 31999"),
        ("2030-05-09", "#617", "cannot be a numbered deal"),
        ("2030-05-09", format_board(numbered_deal(1)) + "\n1a", "opening layout alone"),
        ("2030-05-09", "hello", "no deal or board here"),
        ("2030-05-01", "", "is fixed"),
    ],
    ids=["lost", "columns", "numbered", "moves", "unreadable", "today"],
)
def test_an_unfit_daily_is_refused_with_the_cause(staff, date, board, cause):
    assert cause in staff.post("/admin/games/daily/add/", {"date": date, "new_board": board}).text
    assert not Daily.objects.exists()


def test_a_board_that_cannot_be_recognised_is_taken_with_a_warning(staff):
    assert "published elsewhere" in add(staff, "2030-05-09", NEW)
    assert "published elsewhere" not in add(staff, "2030-05-10")


def test_another_dailys_board_is_refused_in_any_column_order(staff, set_time):
    add(staff, "2030-05-02", NEW)
    first, second, *others = NEW.columns
    reordered = replace(NEW, columns=(second, first, *others))
    assert "is the daily of 2030-05-02" in add(staff, "2030-05-09", reordered)
    set_time("2030-05-05 12:00")
    assert "is the daily of 2030-05-02" in add(staff, "2030-05-09", NEW)
    assert Daily.objects.count() == 1


def test_a_board_that_was_imported_is_refused(staff, client):
    post(client, "games", {"text": format_board(NEW)})
    assert "imported on this site already" in add(staff, "2030-05-09", NEW)


def test_a_board_that_was_typed_in_is_replaced_only_on_purpose(staff):
    add(staff, "2030-05-09", NEW)
    for position in (None, OTHER):
        assert "has a daily already" in add(staff, "2030-05-09", position)
    path = "/admin/games/daily/2030-05-09/change/"
    assert "Nothing was changed" in staff.post(path, {"new_board": ""}).text
    assert staff.post(path, {"new_board": format_board(NEW)}).status_code == 302
    assert Daily.objects.get().layout.position == NEW


def test_view_on_site_is_offered_once_a_daily_has_a_page(staff):
    for date, is_offered in [(dt.date(2030, 5, 1), True), (dt.date(2030, 5, 2), False)]:
        make_daily(date)
        assert (
            "View on site" in staff.get(f"/admin/games/daily/{date}/change/").text
        ) is is_offered
