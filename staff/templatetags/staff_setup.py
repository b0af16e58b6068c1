"""The overview's panel on the site's set-up."""

from django import template
from django.http import HttpRequest

from staff import setup

register = template.Library()


@register.inclusion_tag("admin/overview/setup.html")
def setup_panel(request: HttpRequest) -> dict[str, dict[str, setup.Finding]]:
    return {"findings": {name: check(request) for name, check in setup.CHECKS.items()}}
