"""The checks of a site's set-up, for the overview. None of them waits for another machine.

To add one, write a function that returns a `Finding`, and name it in `CHECKS`. The browser makes
the check of sockets, in `static/js/pages/admin-overview.js`.
"""

import datetime as dt
import shutil
from collections.abc import Callable
from enum import StrEnum
from ipaddress import ip_address
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from about.models import Host, Page
from accounts.mail import outbox
from accounts.models import Mail
from accounts.signing_in.ways import sends_mail
from core import backups, scheduler
from core.admin import link_to_list, link_to_row
from staff.task_status import span

LOW_BYTES = 500 * 2**20
_BACKUP_LATE_AFTER = dt.timedelta(hours=25)
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


class Verdict(StrEnum):
    FINE = "fine"
    NOTE = "note"  # it may be what the host wants
    WRONG = "wrong"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def finding(verdict: Verdict, html: str, *values: object) -> Finding:
    """Makes a finding from sentences in HTML. Each value is escaped, and replaces a `{}`."""
    return Finding(verdict, format_html(html, *values) if values else mark_safe(html))


def pages(request: HttpRequest) -> Finding:
    """Judges whether the site's own pages say who runs it, and may have fallen behind."""
    if not (host := Host.objects.first()):
        return finding(
            Verdict.WRONG,
            "Players cannot tell who runs the site, or reach you. Under Site pages, fill in {}, "
            "and read the three pages.",
            link_to_list(request, Host, "your name and contact") or "Name and contact",
        )
    for page in Page.objects.all():
        if page.may_be_outdated:
            return finding(
                Verdict.WRONG,
                "A setting or a release has changed the software's text of “{}” since you wrote "
                "yours. Open it to see how, and save it when it is true.",
                link_to_row(request, page),
            )
    return finding(Verdict.FINE, "They say that {} runs the site.", host.name)


def mail(request: HttpRequest) -> Finding:
    """Judges mail by how the last day's went."""
    if not sends_mail():
        return finding(
            Verdict.NOTE,
            "None is sent, so a player who is locked out needs a reset link from staff. "
            "To send mail, set <code>EMAIL_URL</code>.",
        )
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    if outbox.server_failure():
        return finding(
            Verdict.WRONG,
            "The last attempt to send through {} failed, and the log says why. Check "
            "<code>EMAIL_URL</code>, and then run <code>freecell sendtestemail ADDRESS</code>.",
            server,
        )
    if refused := Mail.objects.filter(has_failed=True).count():
        return finding(
            Verdict.NOTE,
            "{} mail{} could not be sent through {} in the last day, and the log says why. If the "
            "address was right, check <code>EMAIL_URL</code> and <code>EMAIL_FROM</code>.",
            refused,
            pluralize(refused),
            server,
        )
    return finding(
        Verdict.FINE,
        "It goes through {}, and none has failed in the last day. To try it, run "
        "<code>freecell sendtestemail ADDRESS</code>, which queues one, and look here again.",
        server,
    )


def proxy(request: HttpRequest) -> Finding:
    """Judges the proxy, or the lack of one, by what this request came with."""
    count, address = settings.FREECELL_PROXY_COUNT, request.META["REMOTE_ADDR"]
    hops = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop]
    has_signs = request.is_secure() or any(name in request.headers for name in _PROXY_HEADERS)
    if not (hops or count or has_signs):
        return finding(Verdict.FINE, "None shows, and none is expected. You came from {}.", address)
    if not hops:
        return finding(
            Verdict.WRONG,
            "Your request had no <code>X-Forwarded-For</code>, so all visitors may share the "
            "limits of {}. Have the proxy send it. With no proxy, unset "
            "<code>FREECELL_PROXY_COUNT</code>.",
            address,
        )
    if not 0 < count <= len(hops):
        return finding(
            Verdict.WRONG,
            "Your request came through {} prox{}, but the site expects {}, so all visitors share "
            "the limits of {}. If that is how everyone comes, set "
            "<code>FREECELL_PROXY_COUNT={}</code>.",
            len(hops),
            pluralize(len(hops), "y,ies"),
            count or "none",
            address,
            len(hops),
        )
    if not _is_address(hops[-count]):
        return finding(
            Verdict.WRONG,
            "It names you as “{}”, so all visitors share the limits of {}. Have it put only an "
            "IP address in <code>X-Forwarded-For</code>.",
            hops[-count],
            address,
        )
    if request.headers.get("X-Forwarded-Proto") == "https" and not request.is_secure():
        return finding(
            Verdict.WRONG,
            "You came over https, but the site expects http, so forms and sockets are refused. "
            "Set <code>FREECELL_URL=https://{}</code>.",
            request.get_host(),
        )
    if count < len(hops):
        return finding(
            Verdict.NOTE,
            "The site takes you for {}, which passed on a request from {}. If the first is a "
            "proxy of yours, set <code>FREECELL_PROXY_COUNT={}</code>.",
            address,
            hops[-count - 1],
            count + 1,
        )
    if ip_address(address).is_private and not ip_address(address).is_loopback:
        return finding(
            Verdict.NOTE,
            "It gives your address as {}, a private one. Unless you are on the site's own "
            "network, something in front of it hides visitors' addresses, and they share limits.",
            address,
        )
    return finding(Verdict.FINE, "It passes your address on: {}.", address)


def backup(request: HttpRequest) -> Finding:
    """Judges the daily backup by its age, and by how the last attempt went."""
    if connection.vendor != "sqlite":
        return finding(
            Verdict.NOTE, "The site does not back PostgreSQL up. Run <code>pg_dump</code> daily."
        )
    if not backups.are_daily():
        return finding(
            Verdict.NOTE,
            "None is made, since <code>FREECELL_BACKUPS</code> is 0. Unset it, or run "
            "<code>freecell backup</code> yourself.",
        )
    last = backups.last_daily()
    age = timezone.now() - last.made_at if last else None
    made = "None has been made yet."
    if age is not None:
        made = f"The last was made {span(max(age.total_seconds(), 1))} ago."
    run = scheduler.records.get(backups.TASK)  # a SQLite site is one process, so it ran here
    if (run and run.error) or (age and age > _BACKUP_LATE_AFTER):
        return finding(
            Verdict.WRONG,
            "{} Today's is {}. See the log, and check that <code>{}</code> has room and can be "
            "written to. It is tried every 10 minutes.",
            made,
            "failing" if run and run.error else "late",
            backups.root(),
        )
    if not last:
        return finding(Verdict.NOTE, "{} The first comes just after the site starts.", made)
    return finding(
        Verdict.FINE,
        "{} They are in <code>{}</code>. Copy that to another machine now and then.",
        made,
        backups.root(),
    )


def disk(request: HttpRequest) -> Finding:
    """Judges the data folder's disk. On SQLite it should have room for a backup too."""
    free = shutil.disk_usage(settings.FREECELL_DATA_DIR).free
    is_here = connection.vendor == "sqlite"
    if free < LOW_BYTES + (backups.room_needed() if is_here else 0):
        return finding(
            Verdict.WRONG,
            "Only {} is free for <code>{}</code>. Make room: a full disk can stop play.",
            filesizeformat(free),
            settings.FREECELL_DATA_DIR,
        )
    elsewhere = "" if is_here else " PostgreSQL's own disk is not checked."
    return finding(Verdict.FINE, "{} is free.{}", filesizeformat(free), elsewhere)


CHECKS: dict[str, Callable[[HttpRequest], Finding]] = {
    "Site pages": pages,
    "Mail": mail,
    "Backup": backup,
    "Disk": disk,
    "Proxy": proxy,
}


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
