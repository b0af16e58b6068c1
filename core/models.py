from django.db import models
from django.utils import timezone


class Job(models.Model):
    """One call of a task that is still to be made. `core.jobs` adds, runs and deletes it."""

    task = models.CharField(max_length=40)
    arguments = models.TextField(help_text="As JSON with sorted keys, so that equal ones match.")
    due_at = models.DateTimeField(
        default=timezone.now, help_text="A claim moves it on, in case its worker dies."
    )
    claims = models.PositiveIntegerField(default=0)
    error = models.CharField(
        max_length=100, blank=True, help_text="The class of the last failure's exception."
    )

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["task", "due_at", "id"], name="jobs_due"),
            models.Index(fields=["task", "arguments", "due_at"], name="equal_jobs"),
        ]

    def __str__(self) -> str:
        return f"{self.task} {self.arguments}"
