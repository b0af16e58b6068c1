import datetime as dt

from tests.factories import attempt, casual, client_of, do, make_daily, win


def bests(user, play):
    return client_of(user).get(f"/api/v1/games/{play.game.pk}/standing").json()["personal_bests"]


def test_a_win_is_compared_with_the_earlier_ones_of_its_variant(ada, ben, set_time, time_machine):
    set_time("2030-05-01 12:00")

    def won(seconds, detours=0, deal=1, variant="8x4"):
        time_machine.shift(1000)
        return win(casual(ada, deal, variant), seconds, detours)

    first = won(100, detours=60)
    assert bests(ada, won(90, detours=60)) == ["time"]
    assert bests(ada, won(90, detours=60)) == []
    assert bests(ada, won(50, deal=2)) == ["time", "moves"]
    assert bests(ada, won(60, detours=59)) == ["time_on_deal", "moves_on_deal"]
    assert bests(ada, won(900, variant="10x1")) == bests(ada, first) == ["first_win"]
    assert bests(ben, first) == []


def test_help_or_giving_up_sets_none(ada):
    assert (
        bests(ada, win(do(casual(ada), "hint"), 1)) == bests(ada, do(casual(ada), "resign")) == []
    )
    assert bests(ada, win(casual(ada), 100)) == ["time", "moves"]


def test_practice_is_compared_only_on_its_deal(ada, set_time):
    daily = make_daily(dt.date(2030, 5, 1))
    set_time("2030-06-01 12:00")
    assert bests(ada, win(attempt(ada, daily), 100)) == ["first_win"]
    set_time("2030-06-01 13:00")
    win(casual(ada), 90)
    set_time("2030-06-01 14:00")
    assert bests(ada, win(attempt(ada, daily), 50)) == ["time_on_deal"]
