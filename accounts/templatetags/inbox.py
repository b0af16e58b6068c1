from django import template

from accounts.inbox import unread_count

register = template.Library()
register.simple_tag(unread_count)
