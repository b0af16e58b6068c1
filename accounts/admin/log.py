from django.contrib import admin
from django.contrib.admin.models import LogEntry

from core.admin import ReadOnlyAdmin


@admin.register(LogEntry)
class StaffLogAdmin(ReadOnlyAdmin):
    list_display = ["action_time", "user", "content_type", "subject", "what"]
    list_filter = ["action_time", "content_type"]
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]

    @admin.display(ordering="object_repr")
    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    @admin.display(description="What was done")
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
