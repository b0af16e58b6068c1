"""What staff write for everyone to read."""

from django.conf import settings
from django.db import models
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy

from core import backups
from core.languages import ENGLISH


class Host(models.Model):
    """Whoever runs the site. There is one row at most."""

    name = models.CharField(max_length=100, help_text="The person or body that answers for it.")
    contact = models.TextField(
        max_length=500,
        help_text="How anyone can reach the staff. Email and web addresses become links.",
    )

    class Meta:
        default_permissions = ["change"]
        verbose_name = verbose_name_plural = "name and contact"

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """One of the site's own pages. Until staff change it, it has the software's current text."""

    class Slug(models.TextChoices):
        ABOUT = "about", gettext_lazy("About this site")
        PRIVACY = "privacy", gettext_lazy("Privacy")
        TERMS = "terms", gettext_lazy("Terms of use")

    slug = models.CharField(primary_key=True, max_length=8, choices=Slug.choices, editable=False)
    own_text = models.TextField(
        "text",
        max_length=50_000,
        blank=True,
        help_text="Markdown, with ## for a heading. HTML is shown as it is typed. Empty the box to "
        "go back to the software's own text, which follows its settings and releases.",
    )

    stock_text_then = models.TextField(editable=False, help_text="When staff last saved theirs.")

    class Meta:
        default_permissions = ["change"]
        ordering = ["slug"]

    def __str__(self) -> str:
        return str(self.get_slug_display())

    def get_absolute_url(self) -> str:
        return reverse(self.slug)

    @property
    def text(self) -> str:
        """The staff's text as they wrote it, or else the stock text in the reader's language."""
        return self.own_text or self._render_stock_text()

    @property
    def may_be_outdated(self) -> bool:
        """Whether a setting or a release has changed the stock text since staff wrote theirs."""
        return bool(self.own_text) and self.stock_text_then != self.stock_text

    @property
    def stock_text(self) -> str:
        """The text that comes with the software, in English, as it holds for these settings."""
        with translation.override(ENGLISH):
            return self._render_stock_text()

    def _render_stock_text(self) -> str:
        context = {"backups": settings.FREECELL_BACKUPS if backups.are_daily() else 0}
        return render_to_string(f"about/{self.slug}.md", context).strip()


class Announcement(models.Model):
    """A line at the top of every page but the table, until its end."""

    text = models.CharField(max_length=300, help_text="Email and web addresses become links.")
    ends_at = models.DateTimeField(help_text="In UTC.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def current(cls) -> "Announcement | None":
        """Returns the newest that has not ended."""
        return cls.objects.filter(ends_at__gt=timezone.now()).first()
