from core.refusals import NotAllowed


class RaceFull(NotAllowed):
    code = "race_full"


class RaceStarted(NotAllowed):
    code = "race_started"
