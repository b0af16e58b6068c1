from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.decorators.http import require_safe

from about import crawlers, views
from about.models import Page

urlpatterns = [
    *(path(f"{slug}/", views.page, {"slug": slug}, name=slug) for slug in Page.Slug.values),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", require_safe(sitemap), {"sitemaps": {"": crawlers.Pages}}, name="sitemap"),
]
