"""What a chat shows for a link to a study."""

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
    figures = [Figure(str(study.position.cards_home), "cards home")]
    if len(study.branches) > 1:
        figures.append(Figure(str(len(study.branches)), "lines"))
    return Preview(
        title=f"FreeCell analysis: {start.title}",
        description="See what wins from this position, and try moves of your own.",
        picture=Picture(
            eyebrow=start.title,
            heading="Find the win from here",
            figures=tuple(figures),
            cards=study.position,
        ),
    )
