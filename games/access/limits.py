"""How often a player may ask for what is costly."""

from core.limits import Allowance, Bucket

NEW_GAMES = Allowance("new games", per_player=30, per_address=120)
SEARCHES = Allowance("solver searches", per_player=60, per_address=180)
VERDICTS = Allowance("solver verdicts", per_player=240, per_address=600)


class MessageBucket(Bucket):
    """The rate limit on one socket's messages, be they commands, resends or nonsense."""

    RATE = 50
    BURST = 300


class RefusalBucket(Bucket):
    """The limit on messages refused for coming too fast, past which the socket is closed."""

    RATE = 100
    BURST = 1000
