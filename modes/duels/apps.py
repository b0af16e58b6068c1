from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class DuelsConfig(AppConfig):
    name = "modes.duels"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from accounts.signing_in import names
        from core import scheduler
        from games import modes
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from modes.duels import (
            bots,
            challenges,
            deciding,
            mode,
            pairing,
            reports,
            seeking,
            selectors,
        )

        modes.register(mode.DUEL)
        names.reserve(*(level.name for level in bots.LEVELS.values()))
        audit.register(audit.Check("duels", "their games", selectors.duels(), deciding.fault_in))
        game_ended.connect(deciding.follow_ending)
        guest_signed_in.connect(seeking.keep_guest_sides)
        player_blocked.connect(challenges.withdraw_those_blocked)
        post_save.connect(deciding.note_ban, settings.AUTH_USER_MODEL)
        pre_delete.connect(deciding.note_deletion, settings.AUTH_USER_MODEL)
        scheduler.every(scheduler.MINUTE, deciding.settle_due, "Decide duels")
        scheduler.every(scheduler.HOUR, pairing.forget_cancelled, "Remove old requests for duels")
        preview.register(reports.preview_of_duel, "duels:duel")
