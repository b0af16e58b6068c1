"""What a chat shows for a link to a duel. Until it closes, a stranger may know nothing of it."""

from core.ids import is_id
from games.previews.of_games import opening_of, score_of
from games.previews.preview import Picture, Preview
from modes.duels.reports import report_on
from modes.duels.selectors import duel_with


def of_duel(duel_id: str) -> Preview | None:
    duel = duel_with(duel_id) if is_id(duel_id) else None
    if not (duel and duel.closed_at):
        return None
    sides = [duel.first, duel.first.rival]
    if any(side.has_gone or not side.entrant or side.entrant.voided for side in sides):
        return None
    report = report_on(duel)
    return Preview(
        title=f"FreeCell duel: {report.heading}",
        description=report.summary,
        picture=Picture(
            eyebrow="A duel",
            heading=report.heading,
            figures=tuple(score_of(side.entrant, str(side)) for side in sides if side.entrant),
            cards=opening_of(duel.first.game) if duel.first.game else None,
        ),
    )
