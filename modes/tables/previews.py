"""What a chat shows for a link to a table. Its game is private, so the cards are face down."""

from django.utils.translation import gettext as _

from games.previews.preview import Picture, Preview, drawable
from modes.tables.selectors import find_table


def of_invitation(table_id: str) -> Preview:
    host = find_table(table_id).host
    name = str(host) if host and not host.is_nameless else ""
    title, heading = _("Play FreeCell with me"), _("Come and play with me")
    if name:
        title = _("Play FreeCell with {name}").format(name=name)
    if drawn := drawable(name, ""):
        heading = _("Come and play with {name}").format(name=drawn)
    return Preview(
        title=title,
        description=_("One game, which you win together. No account is needed to sit down."),
        picture=Picture(eyebrow=_("A shared table"), heading=heading),
    )
