"""When a result offers notifications, and what the account page says of them."""

import re

import pytest

from accounts.models import Reminder
from games.play.loaded import Play
from modes.duels import challenges
from modes.duels.models import Side
from tests.accounts.notifications.steps import choose, device_of
from tests.factories import as_visitor, attempt, casual, client_of, do, make_daily, win
from tests.modes.duels.steps import end


def offered(client, play):
    found = re.search(r'data-topic="(\w+)"', client.get(f"/games/{play.game.pk}/progress/").text)
    return found and found[1]


@pytest.fixture
def won(ada):
    return win(attempt(ada, make_daily()))


def test_it_asks_only_after_a_daily_won_or_a_challenge_sent(ada, ben, won):
    lost = do(attempt(ben, won.game.daily), "resign")
    duel_id = challenges.challenge(as_visitor(ada), "ben").id
    challenges.accept(as_visitor(ben), duel_id)
    for user in (ada, ben):
        end(user, duel_id, None)
    sent, answered = (Play.load(Side.objects.get(player=user).game) for user in (ada, ben))
    adas = [offered(client_of(ada), play) for play in (won, sent, win(casual(ada)))]
    assert adas == ["remind_at", "notify_challenges", None]
    assert [offered(client_of(ben), play) for play in (lost, answered)] == [None, None]


@pytest.mark.parametrize("refusal", [{"offer_notifications": False}, {"remind_at": None}])
def test_a_refusal_holds_on_every_device(ada, won, refusal):
    choose(client_of(ada), **refusal)
    assert offered(client_of(ada), won) is None


def test_someone_who_said_yes_is_asked_again_only_once_nothing_arrives(ada, won, service):
    device, elsewhere = device_of(ada, service, remind_at=0), client_of(ada)
    assert offered(elsewhere, won) is None
    Reminder.objects.update(ignored=14, due_at=None)
    assert offered(elsewhere, won) == "remind_at"
    choose(elsewhere, remind_at=0)
    assert offered(elsewhere, won) is None
    device.client.post("/accounts/logout/")
    assert offered(elsewhere, won) == "remind_at"
    assert "Nothing can reach you" in elsewhere.get("/accounts/").text


def test_the_account_page_turns_devices_off_and_the_last_is_a_refusal(ada, won, service):
    here, _ = device_of(ada, service), device_of(ada, service)
    page = here.client.get("/accounts/").text
    assert ("Nothing is sent" in page, "On my other device" in page) == (True, True)

    def save(**form):
        form = {"remind": "on", "hour": 18, "time_zone": "Europe/London"} | form
        return here.client.post("/accounts/notifications/", form, follow=True).text

    assert "is not a time zone" in save(time_zone="Mars/Olympus")
    assert "Choose an hour" in save(hour=24)
    assert "Saved. They are on." in save(here="on")
    assert ada.push_subscriptions.get().pk == here.id
    assert "Nothing can reach you" in save()
    assert offered(here.client, won) is None
