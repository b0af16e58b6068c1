"""Puzzles whose answers the tests know, and tries at them."""

from games.engine.boards import parse_board
from games.engine.moves import parse_line
from games.models import Game
from games.play.loaded import Play
from modes.puzzles import starter
from modes.puzzles.finding.found import Found, Goal, Theme
from modes.puzzles.models import Puzzle
from tests.factories import casual, do, post

# The 5 of spades has to go onto the 6 of hearts, which must not go home first. Then the Jack of
# diamonds has to leave the Queen of clubs.
FINISH = Found(
    Goal.FINISH,
    parse_board("""Foundations: C-6 D-T H-5 S-A
Freecells: KD QH 4S KC
: 7C 2S 5S
: 7S QC JD TS 9C 8H
: KH QS
: 3S
: JH 9S JC 6H
: KS QD JS TH
: 8S
: TC 9H 8C 7H 6S"""),
    moves=2,
    solution=parse_line("15 1h 4h ch 5h 5h 1h 8h 8h 8h 2h 2h 23"),
    rating=1100,
    themes=(Theme.HOLD_BACK,),
)
# Only the 5 of hearts may take the last free cell.
SURVIVE = Found(
    Goal.SURVIVE,
    parse_board("""Foundations: C-0 D-0 H-0 S-0
Freecells: 2H TD JC -
: 9D 2C TC JS 9S KH
: 5C JD 6D JH 3S 9C 2D
: KC 2S 5S 7D 4S TH 7S
: 8D QH AC 4H AH 6H 5H
: 5D QD 6S 4D KD
: 4C 3C 9H 8C 8S
: AD 3D 6C 8H 7H KS
: 7C QC TS AS QS 3H"""),
    moves=1,
    solution=parse_line("4d 43 4h ah 8h 4h 4h dh 3h 7a 7h 7h 7d c4 7c 7h 2h ch a7 47"),
    rating=1400,
    themes=(),
    saving=parse_line("4d"),
    horizon=2,
)
# Two ways in two moves: the Queen of spades and the King may each go to a cell or a column.
TWO_WAYS = Found(
    Goal.FINISH,
    parse_board("""Foundations: C-T D-9 H-J S-T
Freecells: QD KC - KD
: JS TD KS QS
: JD
:
: KH QC
:
: JC
: QH
:"""),
    moves=2,
    solution=parse_line("13 15"),
    rating=800,
    themes=(),
)
LOST_DEAL, LOSING_LINE, LOSING_MOVE = 1, ["3a", "2b", "5c", "2d", "b2", "6b", "52"], 7


def store(found, **fields):
    puzzle = Puzzle.of(found._replace(**fields), Puzzle.Source.COMMAND)
    puzzle.save(force_insert=True)
    return puzzle


def without_the_starter_set():
    """Its last puzzle, withdrawn, is the sign that it has been loaded."""
    Puzzle.objects.filter(pk=store(Found.from_json(starter._lines()[-1])).pk).update(
        is_withdrawn=True
    )


def start(client, which="next", **fields):
    reply = post(client, "games", {"puzzle": which, **fields})
    assert reply.status_code in (200, 201), reply.text
    return Play.load(Game.objects.get(pk=reply.json()["id"]))


def verdict(client, play):
    return client.get(f"/api/v1/games/{play.game.pk}/puzzle").json()


def attempt(client, which, *words):
    return verdict(client, do(start(client, which), *words))


def lose_a_game(user):
    return do(casual(user, LOST_DEAL), *LOSING_LINE, "resign").game
