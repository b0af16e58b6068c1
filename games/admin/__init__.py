from games.admin import dailies, games, results  # noqa: F401  (importing registers them)
