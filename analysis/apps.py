from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis import addresses, previews
        from games.previews import preview

        preview.register(previews.of_study, "analysis:board", query=addresses.PARAMETERS)
