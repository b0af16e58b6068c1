from django.urls import path

from games import views

app_name = "games"
urlpatterns = [
    path("new/", views.new_game, name="new"),
    path("<slug:game_id>/", views.table, name="table"),
    path("<slug:game_id>/replay/", views.replay, name="replay"),
    path("<slug:game_id>/watch/", views.watch, name="watch"),
    path("<slug:game_id>/challenge/", views.challenge, name="challenge"),
    path("<slug:game_id>/replay/review/", views.review, name="review"),
]
