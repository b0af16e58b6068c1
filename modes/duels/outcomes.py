"""Who has won a duel, by what margin, and the sentences that say so."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import ngettext

from games.contests.entrants import order_of
from games.templatetags.game_figures import clock
from modes.duels.models import DuelOutcome, Side

SCORES = {DuelOutcome.WON: 1.0, DuelOutcome.DRAWN: 0.5, DuelOutcome.LOST: 0.0}
# Each table has a sentence for each value of `Margin.by`.
_YOU_WON = {
    "cards": "You won on cards home, {most_home} to {fewest_home}.",
    "finish": "You won as the only one to finish.",
    "time": "You won by {lead}.",
    "moves": "You won on moves, in the same time.",
    "order": "You won by finishing first.",
}
_THEY_WON = {
    "cards": "They won on cards home, {most_home} to {fewest_home}.",
    "finish": "They won as the only one to finish.",
    "time": "They won by {lead}.",
    "moves": "They won on moves, in the same time.",
    "order": "They won by finishing first.",
}
_RIVAL_WON = {
    "cards": "{rival} won on cards home, {most_home} to {fewest_home}.",
    "finish": "{rival} won as the only one to finish.",
    "time": "{rival} won by {lead}.",
    "moves": "{rival} won on moves, in the same time.",
    "order": "{rival} won by finishing first.",
}
_YOU_BEAT_RIVAL = {
    "cards": "You beat {rival} on cards home, {most_home} to {fewest_home}.",
    "finish": "You beat {rival} as the only one to finish.",
    "time": "You beat {rival} by {lead}.",
    "moves": "You beat {rival} on moves, in the same time.",
    "order": "You beat {rival} by finishing first.",
}
_PLAYER_BEAT_RIVAL = {
    "cards": "{player} beat {rival} on cards home, {most_home} to {fewest_home}.",
    "finish": "{player} beat {rival} as the only one to finish.",
    "time": "{player} beat {rival} by {lead}.",
    "moves": "{player} beat {rival} on moves, in the same time.",
    "order": "{player} beat {rival} by finishing first.",
}


def outcome_against(side: Side, rival: Side) -> DuelOutcome | None:
    """Returns how `side` did. None until both are over, or if a void hit one that did not lose."""
    if not (side.entrant and rival.entrant and side.is_over and rival.is_over):
        return None
    own, theirs = order_of(side.entrant), order_of(rival.entrant)
    if (side.entrant.voided and own <= theirs) or (rival.entrant.voided and theirs <= own):
        return None
    if own == theirs:
        return DuelOutcome.DRAWN
    return DuelOutcome.WON if own < theirs else DuelOutcome.LOST


def outcome_of(side: Side) -> str | None:
    """Returns the stored outcome. One against a bot counts for nothing, and is worked out."""
    return outcome_against(side, side.rival) if side.rival.is_bot else side.outcome or None


class Margin(NamedTuple):
    """What told two finished attempts apart. In a draw, `most_home` is what each had home."""

    by: str
    most_home: int
    fewest_home: int
    lead_ms: int

    def fill(self, sentences: Mapping[str, str], **names: str) -> str:
        """Picks this margin's sentence from a table, and fills in its figures and `names`."""
        return sentences[self.by].format(**self._asdict(), **names, lead=_duration(self.lead_ms))


def margin_of(side: Side) -> Margin:
    """Returns the margin between a side and its rival, once both attempts are over."""
    own, theirs = side.entrant, side.rival.entrant
    assert own is not None
    assert theirs is not None
    lead_ms = 0
    if not (own.is_won and theirs.is_won):
        by = "finish" if own.is_won or theirs.is_won else "cards"
    elif own.elapsed_ms != theirs.elapsed_ms:
        by, lead_ms = "time", abs((own.elapsed_ms or 0) - (theirs.elapsed_ms or 0))
    else:
        by = "order" if own.moves == theirs.moves else "moves"
    fewest_home, most_home = sorted([own.cards_home, theirs.cards_home])
    return Margin(by, most_home, fewest_home, lead_ms)


def word_for_inbox(outcome: str, stored_margin: Mapping[str, Any]) -> str:
    """Says how a duel went, after a sentence that has named the rival."""
    margin = Margin(**stored_margin)
    if outcome != DuelOutcome.DRAWN:
        return margin.fill(_YOU_WON if outcome == DuelOutcome.WON else _THEY_WON)
    return ngettext(
        "You drew with {cards} card home each.",
        "You drew with {cards} cards home each.",
        margin.most_home,
    ).format(cards=margin.most_home)


def word_for_page(side: Side, outcome: str, *, is_reader: bool) -> str:
    """Says how a duel went for a side: to its own player if `is_reader`, or else to anyone."""
    margin, rival = margin_of(side), side.rival
    if outcome == DuelOutcome.LOST:
        return margin.fill(_RIVAL_WON, rival=str(rival))
    # "A guest" and "A deleted player" lose their capital in the middle of a sentence.
    rival_name = str(rival).lower() if rival.guest_id or rival.has_gone else str(rival)
    if outcome == DuelOutcome.WON:
        sentences = _YOU_BEAT_RIVAL if is_reader else _PLAYER_BEAT_RIVAL
        return margin.fill(sentences, player=str(side), rival=rival_name)
    if is_reader:
        sentence = ngettext(
            "You drew with {rival} with {cards} card home each.",
            "You drew with {rival} with {cards} cards home each.",
            margin.most_home,
        )
    else:
        sentence = ngettext(
            "{player} drew with {rival} with {cards} card home each.",
            "{player} drew with {rival} with {cards} cards home each.",
            margin.most_home,
        )
    return sentence.format(player=side, rival=rival_name, cards=margin.most_home)


def _duration(ms: int) -> str:
    """Writes a lead, with enough decimals that it never reads as nothing."""
    if ms >= 60_000:
        return clock(ms)
    return f"{ms / 1000:.{3 if ms < 100 else 1}f} seconds"
