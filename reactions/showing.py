"""What a player is shown of the reactions to some games, and what they are offered to say."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.relations import blocked_by
from accounts.visitors import Visitor
from games.models import Game
from games.reactions import Reaction
from reactions import ties
from reactions.models import LeftReaction

MOST_NAMED = 8  # of those who said one phrase

Names = Mapping[int | str, str]  # by the id of a player or a guest

# The phrases that fit a finished game, the likeliest first.
_AFTER_A_WIN = (Reaction.WELL_DONE, Reaction.GOOD_GAME, Reaction.THANKS)
_AFTER_A_LOSS = (Reaction.GOOD_GAME, Reaction.WELL_DONE, Reaction.THANKS)


class Said(NamedTuple):
    reaction: Reaction
    names: list[str]
    more: int  # how many others said it


@dataclass(frozen=True)
class Shown:
    """The reactions to one game, for one viewer."""

    game_id: str
    player: str
    is_own: bool
    is_a_win: bool
    is_owed_thanks: bool  # its player has reacted to the viewer's game
    by_viewer: Reaction | None
    by_others: list[Said]

    @property
    def at_one_tap(self) -> list[Reaction]:
        if self.by_viewer:
            return []
        return [self._fitting[0], Reaction.THANKS] if self.is_owed_thanks else [self._fitting[0]]

    @property
    def behind_a_tap(self) -> list[Reaction]:
        in_sight = [self.by_viewer, *self.at_one_tap]
        return [reaction for reaction in self._fitting if reaction not in in_sight]

    @property
    def _fitting(self) -> tuple[Reaction, ...]:
        return _AFTER_A_WIN if self.is_a_win else _AFTER_A_LOSS


class _Left(NamedTuple):
    game_id: str
    sender: int | str
    name: str
    reaction: Reaction


def among_rivals(viewer: Visitor, own_game: Game | None) -> dict[str, Shown]:
    """Returns the reactions in a duel or a race, by game, with the viewer's own game first.

    There are none until that is over, since they would tell how a rival has done.
    """
    if not (own_game and own_game.is_played_by(viewer)):
        return {}
    rivals = ties.rivals_in(own_game)
    if not any(rival.game_id == own_game.pk and rival.is_over for rival in rivals):
        return {}
    rivals.sort(key=lambda rival: rival.game_id != own_game.pk)
    return among(
        viewer,
        {rival.player_id or rival.guest_id: str(rival) for rival in rivals},
        [rival.game_id or "" for rival in rivals],
        beaten={rival.game_id for rival in rivals if ties.has_lost_duel(rival)},
    )


def among(
    viewer: Visitor, people: Names, game_ids: Collection[str], beaten: Collection[str | None] = ()
) -> dict[str, Shown]:
    """Returns the reactions to some games of `people`, who all have a tie to each other.

    The viewer is one of them, and may know of each game. One that can take no reaction is left
    out. What an outsider said is shown only to the game's player, since a club is a secret.
    """
    finished = Game.objects.filter(result__isnull=False).select_related("player", "result")
    games, blocked = finished.in_bulk(game_ids), blocked_by(viewer.user_id)
    by_viewer: dict[str, Reaction] = {}
    by_others: defaultdict[str, list[_Left]] = defaultdict(list)
    to_be_thanked = set()
    for left in _read(viewer, people, games):
        is_to_viewer = games[left.game_id].is_played_by(viewer)
        if left.sender == (viewer.user_id or viewer.guest_id):
            by_viewer[left.game_id] = left.reaction
        elif is_to_viewer or left.sender in people:
            by_others[left.game_id].append(left)
        if is_to_viewer and left.reaction is not Reaction.THANKS:
            to_be_thanked.add(left.sender)
    return {
        game.pk: Shown(
            game_id=game.pk,
            player=people.get(game.player_id or game.guest_id, ""),
            is_own=game.is_played_by(viewer),
            is_a_win=game.result.is_won and not game.result.voided and game.pk not in beaten,
            is_owed_thanks=(game.player_id or game.guest_id) in to_be_thanked,
            by_viewer=by_viewer.get(game.pk),
            by_others=_by_phrase(by_others[game.pk]),
        )
        for game in map(games.get, game_ids)
        if game and _can_take_one(game) and game.player_id not in blocked
    }


def records_of(user: User) -> Iterator[dict[str, Any]]:
    """Yields the reactions that a player has left, and those on their games that they can see."""
    received = _seen_by(Visitor(user.pk)).filter(game__player=user)
    for rows in (user.reactions_left.all(), received):
        fields = ("game", "sender__username", "game__player__username", "reaction", "created_at")
        for game, sender, player, reaction, at in rows.order_by("pk").values_list(*fields):
            yield {
                "game": game,
                "from": sender,
                "to": player,
                "reaction": reaction or None,
                "at": at,
            }


def _can_take_one(game: Game) -> bool:
    return ties.takes_reactions(game.player) and not ties.is_by_a_program(game)


def _seen_by(viewer: Visitor) -> QuerySet[LeftReaction]:
    """Returns the reactions that stand, but for those of the banned, and those across a block.

    The viewer's own stay even if they are blocked, or they could tell.
    """
    own_id, sender, player = viewer.user_id or 0, OuterRef("sender"), OuterRef("game__player")
    by_sender = Block.objects.filter(Q(blocked=player) | Q(blocked=own_id), blocker=sender)
    of_sender = Block.objects.filter(Q(blocker=player) | Q(blocker=own_id), blocked=sender)
    standing = LeftReaction.objects.exclude(reaction="").exclude(sender__is_active=False)
    return standing.filter(Q(sender=own_id) | (~Exists(by_sender) & ~Exists(of_sender)))


def _read(viewer: Visitor, people: Names, game_ids: Collection[str]) -> Iterator[_Left]:
    rows = _seen_by(viewer).filter(game__in=list(game_ids)).order_by("pk")
    fields = ("game", "sender", "guest_id", "sender__username", "reaction")
    for game_id, user_id, guest_id, username, reaction in rows.values_list(*fields):
        name = username or people.get(guest_id) or _("A guest")
        yield _Left(game_id, user_id or guest_id, name, Reaction(reaction))


def _by_phrase(reactions: list[_Left]) -> list[Said]:
    names: defaultdict[Reaction, list[str]] = defaultdict(list)
    for left in reactions:
        names[left.reaction].append(left.name)
    return [
        Said(reaction, who[:MOST_NAMED], len(who[MOST_NAMED:])) for reaction, who in names.items()
    ]
