from django import template
from django.conf import settings

from core import links

register = template.Library()
register.simple_tag(links.origin, name="link_origin")


@register.simple_tag
def site_name() -> str:
    return settings.FREECELL_NAME
