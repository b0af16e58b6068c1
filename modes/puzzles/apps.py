from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "modes.puzzles"

    def ready(self) -> None:
        from games import modes
        from games.dealing import starts
        from games.moderation import audit
        from games.play.endings import game_ended
        from games.play.guests import guest_signed_in
        from games.previews import preview
        from modes.puzzles import dealing, judging, mining, mode, previews
        from modes.puzzles.finding.found import Theme

        modes.register(mode.PUZZLE)
        starts.offer(
            dealing.start_puzzle,
            puzzle=starts.Field(str, about="A puzzle's id, or next, daily or mistake."),
            theme=starts.Field(Theme, Theme, "With the puzzle next: its theme."),
        )
        guest_signed_in.connect(dealing.keep_guest_attempts)
        guest_signed_in.connect(mining.queue_guest_losses)
        game_ended.connect(mining.queue)
        audit.register(judging.AUDIT)
        preview.register(previews.of_puzzle, "puzzles:puzzle")
