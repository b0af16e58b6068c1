from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete
from pydantic import StrictInt


class ClubsConfig(AppConfig):
    name = "modes.clubs"
    verbose_name = "Clubs and events"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from accounts.models import User
        from accounts.signing_in import invitations
        from core import scheduler
        from games import modes
        from games.dealing import starts
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.previews import preview
        from leaderboards import paging
        from modes.clubs import access, joining, running
        from modes.clubs.events import counting, dealing, scheduling
        from modes.clubs.mode import EVENT
        from modes.clubs.models import Event

        modes.register(EVENT)
        starts.offer(
            dealing.start_round,
            event=starts.Field(str, about="An event's id, to attempt one of its rounds."),
            round=starts.Field(StrictInt, int, "With event: which round, from 1."),
        )
        paging.use_clubs(access.clubs_of, access.member_ids)
        invitations.register(joining.INVITATION_KIND, joining.require_working)
        closed = Event.objects.exclude(closed_at=None)
        audit.register(audit.Check("events", "their attempts", closed, counting.fault_in))
        game_ended.connect(counting.note_ending)
        user_logged_in.connect(joining.join_on_signing_in)
        pre_delete.connect(counting.note_deletion, User)
        pre_delete.connect(running.hand_over_on_deletion, User)
        post_save.connect(running.hand_over_on_ban, User)
        scheduler.every(
            10 * scheduler.MINUTE, scheduling.keep_sites_own, "Plan the site's weekly event"
        )
        preview.register(joining.preview_of_invitation, "clubs:invitation")
