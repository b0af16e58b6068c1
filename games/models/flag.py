from django.db import models

from games.models.result import Result


class Flag(models.Model):
    """A win that looks mechanical."""

    result = models.OneToOneField(Result, primary_key=True, on_delete=models.CASCADE)
    evidence = models.TextField()
    raised_at = models.DateTimeField(auto_now_add=True)
    is_settled = models.BooleanField("settled", default=False)

    class Meta:
        verbose_name = "flagged win"

    def __str__(self) -> str:
        return f"Flagged win by {self.result.player}, game {self.result_id}"
