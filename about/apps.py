from django.apps import AppConfig


class AboutConfig(AppConfig):
    name = "about"
    verbose_name = "Site pages"

    def ready(self) -> None:
        from about import crawlers

        crawlers.describe_pages()
