from django import template

from leaderboards import narrowing

register = template.Library()
register.simple_tag(narrowing.clubs_of)
