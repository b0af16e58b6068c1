"""The pages that list one's own tables and wins, and giving up a seat from there."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import Visitor
from core.views import post_or_redirect
from modes.tables import seats
from modes.tables.listing import PAGE_SIZE, own_tables, table_ids_of
from modes.tables.refusals import NotSeated
from modes.tables.wins import wins_of, with_whom


@require_safe
@never_cache
def tables(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    page = Paginator(table_ids_of(visitor), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "tables": own_tables(visitor, list(page))}
    return render(request, "tables/lists/own.html", context)


@require_safe
@never_cache
def wins(request: HttpRequest) -> HttpResponse:
    visitor = Visitor.of(request)
    page = Paginator(wins_of(visitor), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "shared_wins": with_whom(visitor, page)}
    return render(request, "tables/lists/won.html", context)


@post_or_redirect("tables:table")
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    with suppress(NotSeated):  # the button was pressed twice
        seats.leave(Visitor.of(request), table_id)
        messages.info(request, _("You have given up your seat."))
    return redirect("tables:own")
