from django.urls import path

from modes.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("<slug:puzzle_id>/", views.puzzle, name="puzzle"),
]
