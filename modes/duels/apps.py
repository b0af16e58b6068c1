from django.apps import AppConfig


class DuelsConfig(AppConfig):
    name = "modes.duels"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from core import scheduler
        from games import modes
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from modes.duels import (
            challenges,
            deals,
            deciding,
            guests,
            mode,
            pairing,
            previews,
            selectors,
        )
        from modes.duels.audit import fault_in

        modes.register(mode.DUEL)
        audit.register(audit.Check("duels", "their games", selectors.duels(), fault_in))
        game_ended.connect(deciding.follow_ending)
        guest_signed_in.connect(guests.keep_guest_sides)
        player_blocked.connect(challenges.withdraw_those_blocked)
        scheduler.every(0.5, pairing.pair_everyone, "Pair duels")
        scheduler.every(2, deals.restock, "Stock deals for duels")
        scheduler.every(10, deciding.settle_due, "Decide duels")
        scheduler.every(scheduler.HOUR, pairing.forget_cancelled, "Remove old requests for duels")
        preview.register(previews.of_duel, "duels:duel")
