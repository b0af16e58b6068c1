"""Who has won a duel, by what margin, and the sentences that say so."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.contests.entrants import order_of
from games.templatetags.game_figures import clock
from modes.duels.models import DuelOutcome, Side

SCORES = {DuelOutcome.WON: 1.0, DuelOutcome.DRAWN: 0.5, DuelOutcome.LOST: 0.0}
# Each table has a sentence for each value of `Margin.by`, and one for a lead of seconds.
_YOU_WON = {
    # Translators: Neither finished, so more cards on the foundations won, such as 30 to 12.
    "cards": gettext_noop("You won on cards home, {most_home} to {fewest_home}."),
    "finish": gettext_noop("You won as the only one to finish."),
    # Translators: {lead} is in minutes and seconds, such as "1:05".
    "time": gettext_noop("You won by {lead}."),
    # Translators: {seconds} has decimals, such as "1.5".
    "seconds": gettext_noop("You won by {seconds} seconds."),
    # Translators: Their times were equal, so fewer moves won.
    "moves": gettext_noop("You won on moves, in the same time."),
    "order": gettext_noop("You won by finishing first."),
}
_THEY_WON = {
    # Translators: "They" is one rival. Neither finished, so more cards on the foundations won.
    "cards": gettext_noop("They won on cards home, {most_home} to {fewest_home}."),
    # Translators: "They" is one rival.
    "finish": gettext_noop("They won as the only one to finish."),
    # Translators: "They" is one rival. {lead} is in minutes and seconds, such as "1:05".
    "time": gettext_noop("They won by {lead}."),
    # Translators: "They" is one rival. {seconds} has decimals, such as "1.5".
    "seconds": gettext_noop("They won by {seconds} seconds."),
    # Translators: "They" is one rival. Their times were equal, so fewer moves won.
    "moves": gettext_noop("They won on moves, in the same time."),
    # Translators: "They" is one rival.
    "order": gettext_noop("They won by finishing first."),
}
_RIVAL_WON = {
    # Translators: Neither finished, so more cards on the foundations won, such as 30 to 12.
    "cards": gettext_noop("{rival} won on cards home, {most_home} to {fewest_home}."),
    "finish": gettext_noop("{rival} won as the only one to finish."),
    # Translators: {lead} is in minutes and seconds, such as "1:05".
    "time": gettext_noop("{rival} won by {lead}."),
    # Translators: {seconds} has decimals, such as "1.5".
    "seconds": gettext_noop("{rival} won by {seconds} seconds."),
    # Translators: Their times were equal, so fewer moves won.
    "moves": gettext_noop("{rival} won on moves, in the same time."),
    "order": gettext_noop("{rival} won by finishing first."),
}
_YOU_BEAT_RIVAL = {
    # Translators: Neither finished, so more cards on the foundations won, such as 30 to 12.
    "cards": gettext_noop("You beat {rival} on cards home, {most_home} to {fewest_home}."),
    "finish": gettext_noop("You beat {rival} as the only one to finish."),
    # Translators: {lead} is in minutes and seconds, such as "1:05".
    "time": gettext_noop("You beat {rival} by {lead}."),
    # Translators: {seconds} has decimals, such as "1.5".
    "seconds": gettext_noop("You beat {rival} by {seconds} seconds."),
    # Translators: Their times were equal, so fewer moves won.
    "moves": gettext_noop("You beat {rival} on moves, in the same time."),
    "order": gettext_noop("You beat {rival} by finishing first."),
}
_PLAYER_BEAT_RIVAL = {
    # Translators: Neither finished, so more cards on the foundations won, such as 30 to 12.
    "cards": gettext_noop("{player} beat {rival} on cards home, {most_home} to {fewest_home}."),
    "finish": gettext_noop("{player} beat {rival} as the only one to finish."),
    # Translators: {lead} is in minutes and seconds, such as "1:05".
    "time": gettext_noop("{player} beat {rival} by {lead}."),
    # Translators: {seconds} has decimals, such as "1.5".
    "seconds": gettext_noop("{player} beat {rival} by {seconds} seconds."),
    # Translators: Their times were equal, so fewer moves won.
    "moves": gettext_noop("{player} beat {rival} on moves, in the same time."),
    "order": gettext_noop("{player} beat {rival} by finishing first."),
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
        by = "seconds" if self.by == "time" and self.lead_ms < 60_000 else self.by
        # With enough decimals that it never reads as nothing.
        seconds = floatformat(self.lead_ms / 1000, 3 if self.lead_ms < 100 else 1)
        figures = {**self._asdict(), "lead": clock(self.lead_ms), "seconds": seconds}
        return _(sentences[by]).format(**figures, **names)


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
    return _you_drew(margin.most_home)


def word_for_page(side: Side, outcome: str, *, is_reader: bool) -> str:
    """Says how a duel went for a side: to its own player if `is_reader`, or else to anyone."""
    margin, player, rival = margin_of(side), str(side), str(side.rival)
    if outcome == DuelOutcome.LOST:
        return margin.fill(_RIVAL_WON, rival=rival)
    # "A deleted player" would have to be declined in the middle of a sentence, so it is left out.
    has_gone, count = side.rival.has_gone, margin.most_home
    if outcome == DuelOutcome.WON:
        if has_gone:
            return margin.fill(_YOU_WON if is_reader else _RIVAL_WON, rival=player)
        sentences = _YOU_BEAT_RIVAL if is_reader else _PLAYER_BEAT_RIVAL
        return margin.fill(sentences, player=player, rival=rival)
    if has_gone and is_reader:
        return _you_drew(count)
    if has_gone:
        sentence = ngettext(
            "It was a draw, with {count} card home each.",
            "It was a draw, with {count} cards home each.",
            count,
        )
    elif is_reader:
        sentence = ngettext(
            "You drew with {rival} with {count} card home each.",
            "You drew with {rival} with {count} cards home each.",
            count,
        )
    else:
        sentence = ngettext(
            "{player} drew with {rival} with {count} card home each.",
            "{player} drew with {rival} with {count} cards home each.",
            count,
        )
    return sentence.format(player=player, rival=rival, count=count)


def _you_drew(count: int) -> str:
    return ngettext(
        # Translators: The duel was a tie.
        "You drew with {count} card home each.",
        "You drew with {count} cards home each.",
        count,
    ).format(count=count)
