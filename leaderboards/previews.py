"""What a chat shows for a link to a daily or a deal."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.par import known_deal
from games.dealing import dailies
from games.engine.deals import parse_deal_number
from games.engine.variants import variant_or_standard
from games.models import Layout
from games.previews.preview import Figure, Picture, Preview


def of_daily(date: str = "today") -> Preview:
    daily = dailies.find_for_page(dailies.parse_date(date))
    shown = daily.layout if daily.is_dealt and daily.is_closed else None
    description = _("One deal for the whole world.")
    if shown and shown.par:
        description = ngettext(
            "One deal for the whole world, with a par of {count} move.",
            "One deal for the whole world, with a par of {count} moves.",
            shown.par,
        ).format(count=shown.par)
    return Preview(
        # Translators: The title of a link. {title} says what it leads to.
        title=_("FreeCell: {title}").format(title=daily),
        description=description,
        picture=_picture(_("The daily deal"), date_format(daily.date), shown),
    )


def of_deal(number: str, variant: str | None = None) -> Preview:
    """Describes a deal. It has a par only if one is stored: a crawler starts no search here."""
    layout = known_deal(parse_deal_number(number), variant_or_standard(variant))
    return Preview(
        title=title_of_deal(layout),
        description=_description_of_deal(layout),
        picture=_picture(_("A numbered deal"), str(layout), layout),
    )


def title_of_deal(layout: Layout) -> str:
    """Returns the title of a deal's page, in the words that a search would use."""
    deal = layout.labelled(_("FreeCell deal {number}").format(number=layout.number))
    if layout.verdict == "lost":
        # Translators: {deal} is "FreeCell deal 11982".
        return _("{deal}: it cannot be won").format(deal=deal)
    # Translators: {deal} is "FreeCell deal 1".
    return _("{deal}: solution and par").format(deal=deal)


def _description_of_deal(layout: Layout) -> str:
    if layout.verdict == "lost":
        # Translators: {deal} is "Deal 11982".
        text = _("{deal} has no solution: the solver has tried every line. Try it yourself.")
    elif layout.par:
        # Translators: {deal} is "Deal 1".
        text = ngettext(
            "{deal} can be won in {count} move. Play it, or watch the solution.",
            "{deal} can be won in {count} moves. Play it, or watch the solution.",
            layout.par,
        )
    else:
        # Translators: {deal} is "Deal 1".
        text = _("{deal} of FreeCell: play it, or ask the solver for its solution and par.")
    return text.format(deal=layout, count=layout.par)


def _picture(eyebrow: str, heading: str, layout: Layout | None) -> Picture:
    # Translators: Under a number of moves. A proved par is the fewest that can win the deal.
    label = _("par, proved") if layout and layout.par_proved else _("par: the best known")
    par = (Figure(str(layout.par), label),) if layout and layout.par else ()
    cards = layout.position if layout else None
    return Picture(eyebrow=eyebrow, heading=heading, figures=par, cards=cards)
