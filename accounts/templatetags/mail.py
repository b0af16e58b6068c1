from django import template

from accounts.mail import outbox
from accounts.signing_in.adapter import sends_mail

register = template.Library()
register.simple_tag(sends_mail)
register.simple_tag(outbox.failed_mail_to)
register.simple_tag(outbox.server_failure, name="mail_server_failure")
