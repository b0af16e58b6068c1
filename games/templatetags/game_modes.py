from django import template

from games.modes import mode_of

register = template.Library()
register.filter("mode", mode_of)
