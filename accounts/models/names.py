"""The words that staff keep out of names, and the names that they have taken from players."""

from django.core.exceptions import ValidationError
from django.db import models

from accounts.models.user import User
from accounts.signing_in import spellings


class RefusedWord(models.Model):
    """A word that no new name of a player, guest, club or event may hold."""

    MOST, SHORTEST, LONGEST = 2000, 2, spellings.LONGEST_WORD

    word = models.CharField(
        max_length=LONGEST,
        unique=True,
        error_messages={"unique": "That word is listed already."},
        help_text="Case, accents, separators, digits for letters and a plural s are seen through.",
    )
    is_refused_inside = models.BooleanField(
        "inside other words too",
        default=False,
        help_text="Only for a word that no innocent name holds: “ass” would refuse Cassie.",
    )

    class Meta:
        ordering = ["word"]

    def __str__(self) -> str:
        return self.word

    def clean(self) -> None:
        """Puts the word in the form in which it is compared, and refuses one too many."""
        self.word = spellings.plain(self.word)
        if not self.SHORTEST <= len(self.word) <= self.LONGEST:
            raise ValidationError(
                f"A word has {self.SHORTEST} to {self.LONGEST} letters or digits."
            )
        if not self.pk and RefusedWord.objects.count() >= self.MOST:
            raise ValidationError(f"The list holds {self.MOST:,} words at most. Delete one first.")


class FormerName(models.Model):
    """A name that staff made a player give up. Nobody can take it, and it still signs them in."""

    name = models.CharField(primary_key=True, max_length=120, help_text="With its case folded.")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="former_names")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
