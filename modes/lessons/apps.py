from django.apps import AppConfig


class LessonsConfig(AppConfig):
    name = "modes.lessons"

    def ready(self) -> None:
        from games import modes
        from games.dealing import starts
        from modes.lessons import attempts, mode

        modes.register(mode.LESSON)
        starts.offer(
            attempts.start, lesson=starts.Field(str, about="A lesson's id, such as cells.")
        )
