from django.apps import AppConfig


class SequenceConfig(AppConfig):
    name = "modes.sequence"
    verbose_name = "Deals in order"

    def ready(self) -> None:
        from pydantic import StrictBool

        from core import scheduler
        from games.dealing import starts
        from games.engine.deals import parse_deal_number
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from modes.sequence import places, upkeep

        about = "The deal that the caller has got to, in 8x4."
        starts.offer(places.start, in_order=starts.Field(StrictBool, parse_deal_number, about))
        game_ended.connect(upkeep.follow_ending)
        guest_signed_in.connect(upkeep.keep_guest_place)
        scheduler.every(scheduler.HOUR, upkeep.remove_unused, "Remove guests' unused places")
