import pytest

from core.refusals import Overloaded
from core.serving import lanes
from core.serving.lanes import Lane


def order_served(lane, holder, turns):
    served, waiting = [], dict(turns)
    while waiting:
        lane.leave(holder)
        (name,) = [name for name, turn in waiting.items() if turn.done()]
        served.append(name)
        holder = waiting.pop(name)
    return served


def test_addresses_take_turns_and_so_do_urgent_requests():
    lane = Lane(at_once=1, most_waiting=10)
    holder = lane.ask("flood")
    turns = {name: lane.ask(name[:-1]) for name in ("flood1", "flood2", "flood3", "other1")}
    turns |= {name: lane.ask("start", urgent=True) for name in ("start1", "start2", "start3")}
    assert " ".join(order_served(lane, holder, turns)) == (
        "start1 flood1 start2 other1 start3 flood2 flood3"
    )


def test_a_full_queue_turns_away_the_address_that_fills_it():
    lane = Lane(at_once=1, most_waiting=3)
    _, *flood = (lane.ask("flood") for _ in range(5))
    other = lane.ask("other")
    assert [turn.done() for turn in (*flood, other)] == [False, False, True, True, False]
    assert all(isinstance(turn.exception(), Overloaded) for turn in flood[2:])


def test_one_that_gives_up_leaves_no_gap():
    lane = Lane(at_once=1, most_waiting=2, patience=0.01)
    holder, impatient, last = (lane.ask("a") for _ in range(3))
    with pytest.raises(Overloaded):
        lane.wait(impatient)
    lane.leave(holder)
    assert (impatient.done(), last.done()) == (False, True)


def test_slow_turns_are_passed_by_no_more_than_the_bound(monkeypatch):
    monkeypatch.setattr(lanes, "SLOW_SECONDS", 0.01)
    lane = Lane(at_once=1, passing=2, most_waiting=5)
    *passing, last = (lane.ask("a") for _ in range(4))
    assert [turn.result(20) for turn in passing] == [None] * 3
    with pytest.raises(TimeoutError):
        last.result(0.1)
    lane.leave(passing[0])
    assert last.done()
