from django import template

from accounts.adapter import sends_mail

register = template.Library()
register.simple_tag(sends_mail)
