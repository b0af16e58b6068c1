"""A table's page, which is its game to those who are seated and an invitation to others."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.signing_in.guest_names import name_field, typed_name
from accounts.visitors import Visitor
from core.refusals import BadRequest
from core.views import post_or_redirect
from games.engine.variants import variant_or_standard
from games.views import pages
from modes.tables import dealing, refusals, seats
from modes.tables.models import Turns
from modes.tables.selectors import find_table


class NewTableForm(forms.Form):
    turns = forms.TypedChoiceField(
        choices=Turns, coerce=Turns, required=False, empty_value=Turns.FREE
    )
    variant = forms.CharField(required=False)
    from_game = forms.CharField(required=False)


@post_or_redirect("home")
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if not form.is_valid():
        raise refusals.UnreadableTableForm(field=next(iter(form.errors)))
    visitor, asked = Visitor.about_to_play(request), form.cleaned_data
    if asked["from_game"]:
        return redirect(dealing.create_from(visitor, asked["from_game"], turns=asked["turns"]))
    variant = variant_or_standard(asked["variant"] or None)
    return redirect(dealing.create(visitor, turns=asked["turns"], variant=variant))


@require_safe
@never_cache
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table, visitor = find_table(table_id), Visitor.of(request)
    if table.seat_of(visitor):
        return pages.table(request, table.game_id)
    kept_out = seats.keeping_out(table, visitor)
    context = {
        "table": table,
        "kept_out": kept_out,
        "is_full": isinstance(kept_out, refusals.TableFull),
        "has_left": any(seat.is_held_by(visitor) for seat in table.seats.all()),
        **name_field(request),
    }
    return render(request, "tables/invitation.html", context)


@post_or_redirect("tables:table")
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    """Seats the visitor, or says what is wrong with a guest's name."""
    try:
        seats.join(Visitor.about_to_play(request), table_id, typed_name(request))
    except BadRequest as refusal:
        messages.error(request, str(refusal))
    return redirect("tables:table", table_id)


@post_or_redirect("tables:table")
def deal_next(request: HttpRequest, table_id: str) -> HttpResponse:
    with suppress(refusals.DealNotOver):  # another seat has dealt it, and begun
        dealing.deal_next(Visitor.of(request), table_id)
    return redirect("tables:table", table_id)
