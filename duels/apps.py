from django.apps import AppConfig

from core import chores


class DuelsConfig(AppConfig):
    name = "duels"

    def ready(self) -> None:
        from accounts.relations import player_blocked
        from duels import challenges, deals, deciding, guests, mode, pairing, selectors
        from duels.audit import fault_in
        from games import modes
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in

        modes.register(mode.DUEL)
        audit.register(audit.Check("duels", "their games", selectors.duels(), fault_in))
        game_ended.connect(deciding.follow_ending)
        guest_signed_in.connect(guests.keep_guest_sides)
        player_blocked.connect(challenges.withdraw_those_blocked)
        chores.every(0.5, pairing.pair_everyone)
        chores.every(2, deals.restock)
        chores.every(10, deciding.settle_due)
        chores.every(chores.HOUR, pairing.forget_cancelled)
