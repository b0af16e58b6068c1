from django.urls import path

from modes.streaks import views

app_name = "win_streaks"
urlpatterns = [
    path("streak/", views.overview, name="overview"),
    path("streak/<slug:game_id>/", views.run, name="run"),
    path("leaderboards/streaks/", views.leaderboard, name="leaderboard"),
]
