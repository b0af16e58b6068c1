"""The scenes of the recorded site, in the order in which they happen."""

from django.utils import timezone

from clubs.models import Club, Event
from duels import deciding
from duels.models import Side
from games.models import Game, Layout
from games.play import deadlines
from puzzles import starter
from puzzles.models import GameToMine, Puzzle
from races.models import Race
from tests import factories as make
from tests.release.questions import ASKED_AT
from tests.release.recording_2 import alone, browsers, people, together
from tests.release.recording_2.stage import Stage


def play(clock):
    """Returns the cast, and what two browsers keep."""
    stage = Stage(clock)
    people.sign_up(stage)
    together.forgotten_challenge(stage)
    quiet = together.quiet_club(stage)
    deciding.settle_due()

    stage.at("05-01 09:00")
    alone.casual_games(stage)
    late = alone.first_daily(stage)
    club = together.club_with_a_past(stage, quiet)

    stage.at("05-02 09:00")
    alone.second_daily(stage, late)
    alone.win_streaks(stage)
    alone.lessons(stage)
    together.race_series(stage)
    together.duels(stage)
    stage.staff_do("accounts/user", "ban", stage.users["banned"].pk)
    stage.submit("leaver", "/accounts/delete/", password=people.PASSWORD)
    del stage.clients["leaver"]

    stage.at("05-03 09:00")
    deadlines.settle_due()
    people.invite(stage)
    alone.puzzle_tries(stage)
    together.open_events(stage, club)
    stage.at("05-03 11:30")
    kept = browsers.lose_the_signal()

    # What is under way at the upgrade.
    stage.at("05-03 11:50")
    together.open_duels(stage)
    _catch_up_on_chores(stage)
    stage.names["unscreened"] = stage.win(stage.start("ada", daily="today"), 2).game.pk
    stage.names["daily"] = stage.begin(stage.start("ben", daily="today")).game.pk
    together.unfinished_events(stage, club)
    together.running_race(stage)
    people.queue_mail(stage)
    people.report_to_staff()
    make.do(stage.start("ben", deal=1), *alone.puzzles.LOSING_LINE, "resign")  # not mined yet
    stage.at("05-03 11:59:58")
    together.seek(stage)
    assert timezone.now() < make.utc(ASKED_AT)
    return _cast(stage), kept


def _catch_up_on_chores(stage):
    """It also leaves out the starter puzzles that nobody has met, to keep the record small."""
    make.do_follow_ups()
    GameToMine.objects.all().delete()
    for layout in Layout.objects.exclude(number=None):  # the page stores its par
        stage.clients["nobody"].get(f"/deals/{layout.number}/?variant={layout.variant}")
    unused = Puzzle.objects.filter(source="starter", attempts=None, days=None)
    unused.exclude(pk=starter._last_id()).delete()  # that one says that the set is loaded


def _cast(stage):
    people = Game.objects.filter(bot_name="").exclude(player__is_active=False)
    guest = Game.objects.get(layout__number=2, player=None).guest_id  # not the one in Chromium
    games = people.filter(guest_id__in=["", guest]).order_by("started_at")
    sides = Side.objects.exclude(role="bot").exclude(player=None, guest_id="")
    return {
        "sessions": {name: it.cookies["sessionid"].value for name, it in stage.clients.items()},
        "games": {it.pk: [str(it.player or "guest"), it.kind] for it in games},
        "duels": [[it.pk, str(it.player or "guest")] for it in sides.order_by("duel__created_at")],
        "races": list(Race.objects.values_list("pk", flat=True)),
        "clubs": list(Club.objects.values_list("pk", flat=True)),
        "events": list(Event.objects.values_list("pk", flat=True)),
        "puzzles": list(Puzzle.objects.values_list("pk", flat=True)),
        **stage.names,
    }
