"""What a chat shows for a link to a table. Its game is private, so the cards are face down."""

from games.previews.preview import Picture, Preview, drawable
from modes.tables.selectors import find_table


def of_invitation(table_id: str) -> Preview:
    host = find_table(table_id).host
    name = str(host) if host and not host.is_nameless else "me"
    return Preview(
        title=f"Play FreeCell with {name}",
        description="One game, which you win together. No account is needed to sit down.",
        picture=Picture(
            eyebrow="A shared table", heading=f"Come and play with {drawable(name, 'me')}"
        ),
    )
