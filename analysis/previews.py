"""What a chat shows for a link to a study."""

from django.utils.translation import gettext as _
from django.utils.translation import npgettext

from analysis import addresses
from games.access import solver_use
from games.engine.likeness import Likeness
from games.previews.of_games import of_replay
from games.previews.preview import STRANGER, Figure, Picture, Preview


def of_study(**query: str) -> Preview | None:
    """Describes the position on show. It gives no verdict: a crawler starts no search."""
    addresses.require_readable(query)
    start = addresses.start_in(query)
    if not start:
        return of_replay(query["game"]) if "game" in query else None
    study = addresses.study_in(query, start)
    solver_use.refuse_open_contest(STRANGER, Likeness(start.position, study.position))
    home, lines = study.position.cards_home, len(study.branches)
    figures = [Figure(str(home), npgettext("under a figure", "card home", "cards home", home))]
    if lines > 1:
        # Translators: Sequences of moves that are being compared.
        figures.append(Figure(str(lines), npgettext("under a figure", "line", "lines", lines)))
    return Preview(
        # Translators: {game} is a title, such as "Deal 1".
        title=_("FreeCell analysis: {game}").format(game=start.title),
        description=_("See what wins from this position, and try moves of your own."),
        picture=Picture(
            eyebrow=start.title,
            heading=_("Find the win from here"),
            figures=tuple(figures),
            cards=study.position,
        ),
    )
