from django.utils import timezone

from games.models import Result
from games.play.loaded import Play
from games.play.selectors import find_game
from modes.tables import dealing, seats
from modes.tables.models import Seat, Turns
from modes.tables.selectors import find_table
from tests.factories import as_visitor, player_command
from tests.reference import solution


def make_table(host, *others, turns="free", deal=1):
    table = dealing.create(as_visitor(host), turns=Turns(turns), deal=deal)
    for user in others:
        seats.join(as_visitor(user), table.pk)
    return find_table(table.pk)


def move(table, seat, *words):
    """Stores commands from that seat, in turn or not."""
    play = Play.load(find_game(find_table(table.pk).game_id))
    for word in words:
        play.commit(play.prepare(player_command(word), seat=seat))
    return play


def win_together(table):
    """Wins the table's game, with the seats moving by turns."""
    table = find_table(table.pk)
    play, numbers = move(table, 1), [seat.number for seat in table.seated]
    for index, word in enumerate(solution(table.game.layout.number)):
        play.commit(play.prepare(player_command(word), seat=numbers[index % len(numbers)]))
    return play


def win_quickly(table):
    """Ends the table's game as a win, with no moves to play."""
    game = move(table, 1, "resign").game
    Result.objects.filter(game=game).update(status="won")
    return game


def go_away(user, since=None):
    Seat.objects.filter(player=user).update(present_until=since or timezone.now())
