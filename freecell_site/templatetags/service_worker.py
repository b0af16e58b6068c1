from django import template

from games.views.offline import worker_url

register = template.Library()
register.simple_tag(worker_url)
