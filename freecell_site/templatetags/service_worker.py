from django import template

from games.views.offline import service_worker_url

register = template.Library()
register.simple_tag(service_worker_url)
