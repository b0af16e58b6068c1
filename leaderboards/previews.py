"""What a chat shows for a link to a daily or a deal."""

from games.coach.par import known_deal
from games.dealing import dailies
from games.engine.deals import parse_deal_number
from games.engine.variants import variant_or_standard
from games.models import Layout
from games.previews.preview import Figure, Picture, Preview


def of_daily(date: str = "today") -> Preview:
    daily = dailies.find_for_page(dailies.parse_date(date))
    shown = daily.layout if daily.is_dealt and daily.is_closed else None
    par = f", with a par of {shown.par} moves" if shown and shown.par else ""
    return Preview(
        title=f"FreeCell: {daily}",
        description=f"One deal for the whole world{par}.",
        picture=_picture("The daily deal", f"{daily.date.day} {daily.date:%B %Y}", shown),
    )


def of_deal(number: str, variant: str | None = None) -> Preview:
    """Describes a deal. It has a par only if one is stored: a crawler starts no search here."""
    layout = known_deal(parse_deal_number(number), variant_or_standard(variant))
    return Preview(
        title=title_of_deal(layout),
        description=_description_of_deal(layout),
        picture=_picture("A numbered deal", str(layout), layout),
    )


def title_of_deal(layout: Layout) -> str:
    """Returns the title of a deal's page, in the words that a search would use."""
    deal = layout.labelled(f"FreeCell deal {layout.number}")
    return f"{deal}: it cannot be won" if layout.verdict == "lost" else f"{deal}: solution and par"


def _description_of_deal(layout: Layout) -> str:
    if layout.verdict == "lost":
        return f"{layout} has no solution: the solver has tried every line. Try it yourself."
    if layout.par:
        return f"{layout} can be won in {layout.par} moves. Play it, or watch the solution."
    return f"{layout} of FreeCell: play it, or ask the solver for its solution and par."


def _picture(eyebrow: str, heading: str, layout: Layout | None) -> Picture:
    label = "par, proved" if layout and layout.par_proved else "par: the best known"
    par = (Figure(str(layout.par), label),) if layout and layout.par else ()
    cards = layout.position if layout else None
    return Picture(eyebrow=eyebrow, heading=heading, figures=par, cards=cards)
