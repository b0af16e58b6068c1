from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html

from core import links
from games.views.offline import service_worker_url

register = template.Library()
register.simple_tag(links.origin, name="link_origin")
register.simple_tag(service_worker_url)


@register.simple_tag
def site_name() -> str:
    return settings.FREECELL_NAME


@register.simple_tag
def drawing(name: str) -> str:
    """Shows the drawing of a way to play, from `static/img/drawings/`."""
    source = static(f"img/drawings/{name}.svg")
    return format_html('<img class="drawing" src="{}" alt="" width="120" height="120">', source)
