"""The about, privacy and terms pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from about.models import Host, Page
from core.caching import cached_for_strangers

# An image would come from another site, which the content security policy forbids.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


@require_safe
@cached_for_strangers
def page(request: HttpRequest, slug: str) -> HttpResponse:
    shown = Page.objects.filter(pk=slug).first() or Page(slug)
    html = mark_safe(_MARKDOWN.render(shown.text))
    context = {"page": shown, "html": html, "host": Host.objects.first()}
    return render(request, "about/page.html", context)
