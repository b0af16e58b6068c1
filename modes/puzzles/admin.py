from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from core.admin import ReadOnlyAdmin, with_a_reason
from modes.puzzles.models import Puzzle
from modes.puzzles.refusals import AlreadySo
from modes.puzzles.starter import load_starter_set


def _set_withdrawn(puzzle: Puzzle, *, is_withdrawn: bool) -> None:
    unchanged = Puzzle.objects.filter(pk=puzzle.pk, is_withdrawn=not is_withdrawn)
    if not unchanged.update(is_withdrawn=is_withdrawn):
        raise AlreadySo(state="withdrawn" if is_withdrawn else "on offer")


@admin.register(Puzzle)
class PuzzleAdmin(ReadOnlyAdmin):
    """The staff's list of puzzles, which are withdrawn and never deleted.

    Tries refer to a puzzle, and a deleted one could be found again.
    """

    list_display = ["id", "goal", "moves", "rating", "tries", "solves", "themes", "source", "shown"]
    list_filter = ["is_withdrawn", "goal", "source"]
    search_fields = ["id__exact"]
    search_help_text = "A puzzle's id, as in its link."
    ordering = ["-created_at", "pk"]
    fields = [
        "id",
        "goal_sentence",
        "cards",
        "solution",
        "saving",
        "horizon",
        "themes",
        "rating",
        "tries",
        "solves",
        "source",
        "owner",
        "created_at",
        "is_withdrawn",
    ]
    actions = [
        with_a_reason(
            "withdraw",
            "Withdraw the selected puzzles",
            "Withdrawn",
            lambda request, puzzle, reason: _set_withdrawn(puzzle, is_withdrawn=True),
            "withdraw",
        ),
        with_a_reason(
            "restore",
            "Offer the selected puzzles again",
            "Offered again",
            lambda request, puzzle, reason: _set_withdrawn(puzzle, is_withdrawn=False),
            "withdraw",
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        load_starter_set()
        return super().get_queryset(request)

    def has_withdraw_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("puzzles.change_puzzle")

    def view_on_site(self, puzzle: Puzzle) -> str | None:
        return None if puzzle.owner_id or puzzle.is_withdrawn else puzzle.get_absolute_url()

    @admin.display(boolean=True, description="on offer", ordering="is_withdrawn")
    def shown(self, puzzle: Puzzle) -> bool:
        return not puzzle.is_withdrawn

    @admin.display(description="board")
    def cards(self, puzzle: Puzzle) -> str:
        return format_html("<pre>{}</pre>", puzzle.board)
