"""A player's awards, arranged for the API and for their profile."""

import datetime as dt
from collections import Counter
from typing import Any

from typing_extensions import TypedDict

from leaderboards.medals import Medal
from profiles.badges.counting import Count
from profiles.badges.earning import Awards, MonthsMedal, Progress

MOST_WITHIN_REACH = 3


class Award(TypedDict):
    slug: str
    name: str
    earned_at: dt.datetime


def entries_of(awards: Awards) -> list[Award]:
    """Returns the badges and medals that have been earned, the earliest first."""
    earned: list[tuple[Any, dt.datetime]] = [(badge, at) for badge, _, at in awards.badges if at]
    earned += [(medal, medal.earned_at) for medal in awards.medals]
    earned.sort(key=lambda pair: pair[1])
    return [Award(slug=award.slug, name=str(award.name), earned_at=at) for award, at in earned]


def profile_context(awards: Awards, *, is_own: bool) -> dict[str, Any]:
    metals = Counter(medal.medal for medal in awards.medals)
    return {
        "badges": [progress for progress in awards.badges if is_own or progress.earned_at],
        "earned_badges": [progress.badge for progress in awards.badges if progress.earned_at],
        "within_reach": _within_reach(awards.badges) if is_own else [],
        "medal_counts": [(medal, metals[medal]) for medal in reversed(Medal) if metals[medal]],
        "medal_years": _by_year(awards.medals),
    }


def _within_reach(badges: list[Progress]) -> list[Progress]:
    """Returns the nearest badges, and of those that count the same thing only the next."""
    nearest: dict[Count, Progress] = {}
    for progress in sorted(badges, key=_nearness, reverse=True):
        if not progress.earned_at:
            nearest.setdefault(progress.badge.counted, progress)
    return list(nearest.values())[:MOST_WITHIN_REACH]


def _nearness(progress: Progress) -> float:
    """Returns the share that is done, but a half for a badge that takes a single game."""
    return (progress.so_far + 1) / (progress.badge.goal + 1)


def _by_year(medals: list[MonthsMedal]) -> list[tuple[int, list[tuple[dt.date, Medal | None]]]]:
    """Returns each year that has a medal, the latest first, with all twelve of its months."""
    by_month = {medal.month: medal.medal for medal in medals}
    years = []
    for year in sorted({month.year for month in by_month}, reverse=True):
        months = [dt.date(year, number, 1) for number in range(1, 13)]
        years.append((year, [(month, by_month.get(month)) for month in months]))
    return years
