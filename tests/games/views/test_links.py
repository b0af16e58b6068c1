"""Where a game's own address leads someone who is not its player."""

from tests.factories import begin_now, casual, client_of, do, make_race, run_out


def leads_to(client, game):
    return client.get(game.get_absolute_url()).url.removeprefix(game.get_absolute_url())


def test_a_game_is_watched_while_it_runs_and_then_replayed(client, ada, ben):
    game = (play := do(casual(ada), "1a")).game
    assert leads_to(client, game) == leads_to(client_of(ben), game) == "watch/"
    assert f"{game.get_absolute_url()}watch/" in client.get(ada.get_absolute_url()).text
    assert client_of(ada).get(game.get_absolute_url()).status_code == 200
    do(play, "resign")
    assert leads_to(client, game) == "replay/"
    assert f"{game.get_absolute_url()}replay/" in client.get(ada.get_absolute_url()).text


def test_one_whose_time_has_just_run_out_is_replayed(client, ada, ben):
    race, (play, _) = make_race(ada, ben)
    begin_now(race)
    assert leads_to(client, play.game) == "watch/"
    run_out(race)
    assert leads_to(client, play.game) == "replay/"
