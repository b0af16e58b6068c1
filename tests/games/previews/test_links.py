"""What a chat's crawler, which has no cookies, finds at each kind of link."""

import html
import re
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.models import User
from accounts.visitors import Visitor
from games.engine.deals import numbered_deal
from games.engine.variants import parse_variant
from games.models import Game, Layout, Unranked
from games.play import marks
from games.play.endings import set_voided
from games.play.loaded import Play
from games.previews import drawing
from games.previews.preview import Picture, of_the_site
from modes.clubs import running
from modes.puzzles.models import Puzzle
from modes.races import rooms
from tests.factories import (
    DAILY_DEAL,
    as_visitor,
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    make_room,
    make_user,
    play_streak,
    win,
)
from tests.modes.clubs.steps import make_club, make_event, play_round
from tests.modes.duels.steps import end, games_of, live_duel, rated_duel
from tests.modes.puzzles.steps import SURVIVE, start, store, without_the_starter_set
from tests.modes.tables.steps import make_table


class Found(NamedTuple):
    tags: dict[str, str]
    picture: Picture

    @property
    def figures(self):
        return [value for value, _ in self.picture.figures]


def tags_at(path, client=None):
    page = (client or Client()).get(path, follow=True).text
    pairs = re.findall(r'<meta [^>]*"((?:og|twitter):[\w:]+)" content="([^"]*)"', page)
    assert len(pairs) == len(dict(pairs))
    return {name: html.unescape(value) for name, value in pairs}


@pytest.fixture
def crawl(db, monkeypatch):
    """Gives the picture as it was handed over to be drawn. test_pictures.py tests the drawing."""
    drawn = {}

    def png(picture):
        drawn[picture.digest.encode()] = picture
        return picture.digest.encode()

    monkeypatch.setattr(drawing, "png", png)

    def crawl(path):
        tags = tags_at(path)
        picture = drawn[Client().get(tags["og:image"]).content]
        # A chat may have kept the picture's address from earlier, so that must tell no more.
        page = urlsplit(path)
        assert drawn[Client().get(f"{page.path}preview.png?{page.query}").content] == picture
        return Found(tags, picture)

    return crawl


@pytest.fixture
def tells_nothing(crawl):
    return lambda path: crawl(path) == Found(tags_at("/import/"), of_the_site().picture)


def ban(user):
    User.objects.filter(pk=user.pk).update(is_active=False)


def void(game):
    set_voided(Game.objects.get(pk=game.pk).result, voided=True, reason="Helped")


def test_a_win_has_every_tag_with_absolute_addresses(ada, crawl, settings):
    settings.FREECELL_URL = "http://testserver:8080"
    play = win(casual(ada), seconds=62)
    found, moves = crawl(f"/games/{play.game.pk}/"), play.history.moves
    page = f"http://testserver:8080/games/{play.game.pk}/replay/"
    assert found.tags == {
        "og:title": "FreeCell replay: Deal 1",
        "og:description": f"Watch ada win in 1:02.0 and {moves} moves.",
        "og:type": "website",
        "og:site_name": "FreeCell",
        "og:url": page,
        "og:image": f"{page}preview.png?v={found.picture.digest}&language=en",
        "og:image:width": "1200",
        "og:image:height": "630",
        "og:image:alt": "ada won · Deal 1",
        "twitter:image": f"{page}preview.png?v={found.picture.digest}&language=en",
        "twitter:card": "summary_large_image",
    }
    assert (found.figures, found.picture.cards) == (["1:02.0", str(moves)], numbered_deal(1))


def test_a_page_with_a_session_names_the_strangers_picture_and_the_table_none(ada):
    game = do(casual(ada), "1a").game
    image = tags_at(f"/games/{game.pk}/replay/", client_of(ada))["og:image"]
    assert image == f"http://testserver/games/{game.pk}/replay/preview.png?language=en"
    assert not tags_at(f"/games/{game.pk}/", client_of(ada))


@pytest.mark.parametrize("page", ["replay", "challenge"])
def test_an_attempt_at_a_daily_has_backs_and_no_figures_until_it_closes(ada, crawl, set_time, page):
    set_time("2030-05-01 12:00")
    path = f"/games/{win(attempt(ada, make_daily()), seconds=62).game.pk}/{page}/"
    hidden = crawl(path)
    assert (hidden.figures, hidden.picture.cards) == ([], None)
    assert "1:02" not in str(hidden.tags)
    set_time("2030-05-02 01:00")
    shown = crawl(path)
    assert (shown.figures[0], shown.picture.cards) == ("1:02.0", numbered_deal(DAILY_DEAL))
    assert shown.tags["og:image"] != hidden.tags["og:image"]


def test_the_player_of_an_open_daily_gets_the_same_picture_as_a_stranger(ada):
    path = f"/games/{win(attempt(ada, make_daily())).game.pk}/replay/preview.png"
    assert client_of(ada).get(path).content == Client().get(path).content


def test_a_daily_shows_its_cards_and_par_once_it_has_closed(crawl, tells_nothing, set_time):
    set_time("2030-05-01 12:00")
    daily = make_daily()
    for path in ("/daily/", "/daily/2030-05-01/", "/daily/2030-05-01/solution/"):
        assert crawl(path).picture == Picture(eyebrow="The daily deal", heading="1 May 2030")
    set_time("2030-05-02 01:00")
    found = crawl("/daily/2030-05-01/")
    assert (found.figures, found.picture.cards) == ([str(daily.par)], daily.layout.position)
    assert crawl("/daily/2030-04-01/").picture.cards is None  # it has never been dealt
    assert tells_nothing("/daily/2030-05-03/")


def test_a_deal_is_shown_in_its_variant(crawl):
    variant = parse_variant("6x4")
    Layout.objects.filter(pk=Layout.objects.numbered(5, variant).pk).update(verdict="lost")
    found = crawl("/deals/5/?variant=6x4&page=1")
    assert found.tags["og:url"] == "http://testserver/deals/5/?variant=6x4"
    assert found.picture.cards == numbered_deal(5, variant)


@pytest.mark.parametrize(
    "end_it", [void, lambda game: ban(game.player), lambda game: game.player.delete()]
)
def test_a_void_a_ban_and_a_deletion_each_leave_nothing(ada, ben, tells_nothing, end_it):
    for make, path in [
        (lambda: win(casual(ada), 62).game, "/games/{}/replay/"),
        (lambda: play_streak(ben, "w")[0].game, "/streak/{}/"),
    ]:
        game = make()
        paths = [path.format(game.pk), f"/games/{game.pk}/challenge/"]
        assert not tells_nothing(paths[0])
        end_it(game)
        assert all(map(tells_nothing, paths))


def test_private_games_are_like_those_that_never_were(ada, ben, tells_nothing):
    without_the_starter_set()
    User.objects.filter(pk=ben.pk).update(may_be_watched=False)
    for game_id in [
        play_round(ada, make_event(make_club(ada), deals=1), seconds=60).game.pk,
        start(client_of(ada), store(SURVIVE).pk).game.pk,
        do(casual(ben), "1a").game.pk,
        "nothing",
    ]:
        assert tells_nothing(f"/games/{game_id}/replay/")


def test_a_run_of_wins(ada, crawl):
    path = f"/streak/{play_streak(ada, 'ww')[0].game.pk}/"
    assert crawl(path).picture.figures[0] == ("2", "and counting")
    play_streak(ada, "lw")
    assert crawl(path).picture.figures[0] == ("2", "in all")


def test_a_duel_is_shown_once_it_has_closed(ada, ben, crawl, tells_nothing):
    end(ada, duel_id := live_duel(ada, ben), 60)
    assert tells_nothing(f"/duels/{duel_id}/")
    end(ben, duel_id, None)
    found = crawl(f"/duels/{duel_id}/")
    assert found.picture.figures == (("1:00.0", "ada"), ("0 home", "ben"))
    assert found.picture.cards == games_of(duel_id)[0].layout.position


@pytest.mark.parametrize(
    "end_it", [void, lambda game: ban(game.player), lambda game: game.player.delete()]
)
def test_a_duel_or_a_race_does_not_name_whoever_is_out(ada, ben, crawl, tells_nothing, end_it):
    race, plays = make_race(ada, ben)
    begin_now(race)
    win(Play.load(Game.objects.get(pk=plays[0].game.pk)), 60)
    do(Play.load(Game.objects.get(pk=plays[1].game.pk)), "resign")
    duel_id = rated_duel(ada, ben)
    assert crawl(race.get_absolute_url()).picture.heading == "ada won"
    for game in list(Game.objects.filter(player=ada).select_related("player")):
        end_it(game)
    assert tells_nothing(f"/duels/{duel_id}/")
    found = crawl(race.get_absolute_url())
    assert (found.picture.heading, found.figures) == ("The race is over", [])


def test_a_race_hides_its_cards_until_everyone_is_done(ada, ben, crawl):
    race = make_room(ada)
    rooms.join(guest := Visitor(guest_id="g"), race.pk, "نور")
    path = race.get_absolute_url()
    assert crawl(path).picture.cards is None
    for visitor in (as_visitor(ada), guest):
        rooms.set_ready(visitor, race.pk, is_ready=True)
    begin_now(race)
    first = win(Play.load(Game.objects.get(guest_id="g")), 60).game
    for found in (crawl(path), crawl(f"/games/{first.pk}/replay/")):
        assert (found.figures, found.picture.cards) == ([], None)
    do(Play.load(Game.objects.get(player=ada)), "resign")
    found = crawl(path)
    assert (found.picture.heading, found.picture.cards) == ("A guest won", race.layout.position)
    assert found.tags["og:description"] == "Guest نور won in 1:00.0, in a race of 2."


def test_a_puzzle_shows_its_position_and_goal_alone(ada, crawl, tells_nothing):
    without_the_starter_set()
    puzzle = store(SURVIVE)
    path, goal = puzzle.get_absolute_url(), puzzle.goal_sentence.removesuffix(".")
    assert crawl(path).picture == Picture(eyebrow="A puzzle", heading=goal, cards=SURVIVE.position)
    for change in ({"owner": ada}, {"owner": None, "is_withdrawn": True}):
        Puzzle.objects.filter(pk=puzzle.pk).update(**change)
        assert tells_nothing(path)


@pytest.mark.parametrize("revoke", [running.renew_link, running.close])
def test_an_invitation_says_what_its_page_does_while_it_works(
    ada, ben, crawl, tells_nothing, revoke
):
    club = make_club(ada, ben, name='"><b>Smiths')
    path = club.invitation.get_absolute_url()
    found = crawl(path)
    assert (found.tags["og:title"], found.figures) == ('Join "><b>Smiths', ["2"])
    assert tags_at(club.get_absolute_url()) == tags_at("/import/")
    revoke(as_visitor(ada), club.pk)
    assert tells_nothing(path)


def test_a_tokens_win_is_not_passed_off_as_its_players(crawl, ada):
    marks.mark((play := casual(ada)).game, Unranked.BOT)
    assert crawl(f"/games/{win(play).game.pk}/replay/").picture.heading == "ada's bot won"


def test_a_table_names_its_host_and_shows_no_cards(ada, crawl, tells_nothing):
    table = make_table(ada)
    found = crawl(table.get_absolute_url())
    assert (found.picture.heading, found.picture.cards) == ("Come and play with ada", None)
    assert table.seats.count() == 1
    assert tells_nothing(f"/games/{table.game_id}/replay/")
    ban(ada)
    assert "ada" not in crawl(table.get_absolute_url()).tags["og:title"]


def test_a_picture_is_in_its_pages_language_whoever_fetches_it(db):
    english = tags_at("/deals/1/")
    pseudo = tags_at("/deals/1/", Client(headers={"Accept-Language": "el-xa"}))
    for tag in ("og:title", "og:description", "og:image:alt"):
        assert english[tag] != pseudo[tag]
    pictures = [
        {
            Client().get(tags["og:image"], headers={"Accept-Language": code}).content
            for code in ("en", "el-xa")
        }
        for tags in (english, pseudo)
    ]
    assert (len(pictures[0]), len(pictures[1]), pictures[0] == pictures[1]) == (1, 1, False)


def test_a_name_that_cannot_be_drawn_is_left_to_the_description(crawl):
    found = crawl(f"/games/{win(casual(make_user('نور')), seconds=62).game.pk}/replay/")
    assert found.picture.heading == "Someone won"
    assert found.tags["og:description"].startswith("Watch نور win")
