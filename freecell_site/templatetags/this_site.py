from django import template
from django.conf import settings

from core import links
from games.views.offline import service_worker_url

register = template.Library()
register.simple_tag(links.origin, name="link_origin")
register.simple_tag(service_worker_url)


@register.simple_tag
def site_name() -> str:
    return settings.FREECELL_NAME
