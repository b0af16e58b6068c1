from games.admin import dailies, games  # noqa: F401  (importing registers them)
