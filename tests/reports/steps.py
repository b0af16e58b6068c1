"""Making reports, and reading the queue and the inbox."""

import html
import re

from django.utils.html import strip_tags

from accounts import inbox
from games.models import Flag
from reports.models import Case
from tests.factories import admin_action, casual, client_of, post, win

QUEUE = "/admin/reports/case/"


def report(user, reason="cheating", **fields):
    return post(client_of(user), "reports", {"reason": reason, **fields})


def refusal(reply):
    return reply.status_code, reply.json().get("reason")


def flagged_win(user):
    game = win(casual(user), seconds=1).game
    Flag.objects.get_or_create(result=game.result, defaults={"evidence": "Too fast."})
    return game


def decide(staff, action, **case):
    """Returns what the admin says to an action on the one case that matches."""
    reply = admin_action(staff, "reports/case", action, Case.objects.get(**case), reason="Seen")
    return " ".join(map(str, reply.context["messages"]))


def rows(staff, query=""):
    """Returns the words of each row of the queue."""
    page = client_of(staff).get(QUEUE + query).text
    found = re.findall(r'<td class="field-about">.*?</tr>', page, re.S)
    return [
        " ".join(html.unescape(strip_tags(row.replace("<td", " <td"))).split()) for row in found
    ]


def waiting(staff):
    return rows(staff, "?state=waiting")


def told(user):
    return [notice.text for notice in inbox.notices_of(user.pk).filter(kind="report_decided")]
