"""What a chat shows for a link to a run of wins."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.variants import parse_variant
from games.previews.of_games import drawn_name, shown_game
from games.previews.preview import Figure, Picture, Preview
from modes.streaks.models import StreakGame


def of_run(game_id: str) -> Preview | None:
    game = shown_game(game_id)
    if not game:
        return None
    chosen = StreakGame.objects.select_related("streak").get(game=game)
    streak, has_ended = chosen.streak, chosen.run < chosen.streak.runs_ended
    run = streak.games.filter(run=chosen.run)
    length = run.latest("number").wins_before if has_ended else streak.current
    wins = intcomma(length)
    heading = (
        ngettext("{player} won {count} in a row", "{player} won {count} in a row", length)
        if length
        else _("{player}'s win streak")
    )
    figures = (
        # Translators: Under the number of wins in a streak that has ended, or that goes on.
        Figure(wins, _("in all") if has_ended else _("and counting")),
        # Translators: Under the length of one player's longest streak.
        Figure(intcomma(streak.best), _("their best")),
    )
    return Preview(
        title=_("FreeCell: {title}").format(title=heading.format(player=game.player, count=wins)),
        description=_("Deal after deal, with no undo, until the first loss."),
        picture=Picture(
            eyebrow=parse_variant(streak.variant).label(_("A win streak")),
            heading=heading.format(player=drawn_name(str(game.player)), count=wins),
            figures=figures if length else (),
        ),
    )
