"""The ASGI application of a process that does everything."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)  # which the import below needs

from freecell_site.serving.roles import application_for  # noqa: E402

application = application_for(None)
