"""The geometry of `templates/parts/line_chart.html`, in percent of the plot."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
SECOND_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MOST_TICKS = 5


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]


class Axis(NamedTuple):
    """The steps that an axis may have between its ticks, and how they are labelled."""

    steps: Sequence[int] = COUNT_STEPS
    label: Callable[[int], str] = str
    top: int | None = None  # for a y axis that always reaches this high

    def step_for(self, span: float, parts: int = _MOST_TICKS) -> int:
        """Returns the smallest step that divides `span` into no more than `parts`."""
        least = span / parts
        largest = self.steps[-1] * math.ceil(least / self.steps[-1])
        return next((step for step in self.steps if step >= least), largest)


COUNTS = Axis()
SECONDS = Axis(SECOND_STEPS, lambda seconds: f"{seconds // 60}:{seconds % 60:02}")


@dataclass(frozen=True)
class LineChart:
    summary: str  # for those who cannot see it
    series: Sequence[Series]
    x_end: float
    x_axis: Axis = COUNTS
    y_axis: Axis = COUNTS
    shade_from: tuple[str, float] | None = None  # a named stretch, from there to the end

    def lines(self) -> list[tuple[str, str]]:
        """Returns each series' name, and its points as an SVG polyline takes them."""
        return [
            (name, " ".join(f"{self._x(x)},{self._y(y)}" for x, y in points))
            for name, points in self.series
        ]

    def x_ticks(self) -> list[tuple[str, float]]:
        values = range(0, int(self.x_end) + 1, self.x_axis.step_for(self.x_end))
        return [(self.x_axis.label(value), self._x(value)) for value in values]

    def y_ticks(self) -> list[tuple[str, float]]:
        return [(self.y_axis.label(value), self._y(value)) for value in self._levels]

    def shade_x(self) -> float | None:
        return self._x(self.shade_from[1] - 1) if self.shade_from else None

    @cached_property
    def _levels(self) -> range:
        """The values of the y axis's ticks, which enclose everything that is drawn."""
        values = [y for _, points in self.series for _, y in points]
        values += [self.y_axis.top] if self.y_axis.top else []
        if max(values) == min(values):  # a level line would lie on the axis
            values += [max(values[0] - 2, 0), values[0] + 2]
        step = self.y_axis.step_for(max(values) - min(values))
        low = math.floor(min(values) / step) * step
        return range(low, max(math.ceil(max(values) / step) * step, low + step) + 1, step)

    def _x(self, value: float) -> float:
        return round(100 * value / (self.x_end or 1), 2)

    def _y(self, value: float) -> float:
        low, high = self._levels[0], self._levels[-1]
        return round(100 * (high - value) / (high - low), 1)
