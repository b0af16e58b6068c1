from django.urls import path

from games.views import pages

app_name = "games"
urlpatterns = [
    path("", pages.unfinished, name="unfinished"),
    path("new/", pages.new_game, name="new"),
    path("<slug:game_id>/", pages.table, name="table"),
    path("<slug:game_id>/replay/", pages.replay, name="replay"),
    path("<slug:game_id>/watch/", pages.watch, name="watch"),
    path("<slug:game_id>/challenge/", pages.challenge, name="challenge"),
]
