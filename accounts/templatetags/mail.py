from django import template

from accounts import outbox
from accounts.adapter import sends_mail

register = template.Library()
register.simple_tag(sends_mail)
register.simple_tag(outbox.failed_mail_to)
register.simple_tag(outbox.server_failure, name="mail_server_failure")
