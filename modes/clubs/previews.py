"""What a chat shows for a club's link: its name and size, for as long as the link works."""

from django.template.defaultfilters import pluralize

from games.previews.preview import Figure, Picture, Preview, drawable
from modes.clubs import joining
from modes.clubs.access import members_of


def of_invitation(key: str) -> Preview:
    joining.require_working(key)
    club = joining.find_invitation(key).club
    size = members_of(club.pk).count()
    members = f"member{pluralize(size)}"
    return Preview(
        title=f"Join {club}",
        description=f"A FreeCell club of {size} {members}.",
        picture=Picture(
            eyebrow="You are invited to join",
            heading=drawable(club.name, "A FreeCell club"),
            figures=(Figure(str(size), members),),
        ),
    )
