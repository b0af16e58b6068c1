"""Pages that belong to no one app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.caching import cached_for_strangers
from freecell_site.lobby import lobby
from games.access.following import wins_of_followed
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line

_SAMPLE = play_line(
    numbered_deal(2723), parse_line("73 7h 4h 4h 1h 7h 86 8a 8h 2b 82 8h 8h 28v2 2h 6h 78")
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", lobby(Visitor.of(request)) | {"sample": _SAMPLE})


@require_safe
def followed(request: HttpRequest) -> HttpResponse:
    """Renders a panel of the home page, which fetches it once its reader scrolls that far."""
    wins = wins_of_followed(request.user.pk) if request.user.pk else None
    return render(request, "home/followed.html", {"followed": wins}) if wins else HttpResponse()


@require_safe
@cached_for_strangers
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"position": _SAMPLE, "run": "KD QC JD"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
