from django.urls import path

from modes.streaks import views

app_name = "win_streaks"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("<slug:game_id>/", views.run, name="run"),
]
