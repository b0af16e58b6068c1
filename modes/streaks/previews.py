"""What a chat shows for a link to a run of wins."""

from games.engine.variants import parse_variant
from games.previews.of_games import shown_game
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
    heading = f"{game.player} won {length:,} in a row" if length else f"{game.player}'s win streak"
    figures = (
        Figure(f"{length:,}", "in all" if has_ended else "and counting"),
        Figure(f"{streak.best:,}", "their best"),
    )
    return Preview(
        title=f"FreeCell: {heading}",
        description="Deal after deal, with no undo, until the first loss.",
        picture=Picture(
            eyebrow=parse_variant(streak.variant).label("A win streak"),
            heading=heading,
            figures=figures if length else (),
        ),
    )
