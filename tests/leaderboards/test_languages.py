"""Figures, charts and calendars in the reader's language."""

import datetime as dt
import re

from django.template.loader import render_to_string
from django.utils import translation

from core.charts import LineChart, Series
from games.templatetags.game_figures import clock, exact_clock, signed
from leaderboards.calendars import month_of
from leaderboards.histograms import Bar
from leaderboards.medals import collection_in
from tests.factories import attempt, client_of, make_daily, win


def test_figures_take_the_languages_decimal_sign():
    with translation.override("de"):
        assert (clock(125_340), exact_clock(125_340), signed(2.5)) == ("2:05,3", "2:05,340", "+2,5")


def test_a_charts_geometry_does_not():
    chart = LineChart("", [Series("", [(0, 1), (3, 4)])], x_end=3, shade_from=("", 2))
    bars = {"measure": "time", "bars": [Bar("1:00", 1, True, 8.3, 50)]}
    with translation.override("de"):
        html = render_to_string("parts/line_chart.html", {"chart": chart})
        html += render_to_string("leaderboards/histogram.html", bars)
    assert all(part in html for part in ('x="33.33%"', "M33.33 0", 'x="8.3%"'))
    assert not re.search(r' [xyd]="[^"]*,', html)


def test_a_week_starts_on_the_languages_own_day(db):
    for language, initials, column in [("en", "MTWTFSS", 2), ("ja", "日月火水木金土", 3)]:
        with translation.override(language):
            month = month_of(collection_in([], dt.date(2030, 5, 1)), None, {})
            assert "".join(month.weekdays) == initials
        assert month.weeks[0][column].date.day == 1


def test_no_cache_gives_one_reader_anothers_words(ada):
    win(attempt(ada, make_daily()), seconds=95)
    client = client_of(ada)
    for path, words in [
        ("/daily/", "I won in"),
        ("/daily/", "more for bronze"),
        ("/leaderboards/", "Fastest win, this week"),
        ("/map/", "None won"),
        ("/players/ada/", "First win"),
    ]:
        pages = [client.get(path, {"language": code}).text for code in ("en", "el-xa", "en")]
        assert [words in page for page in pages] == [True, False, True]
