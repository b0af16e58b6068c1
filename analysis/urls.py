from django.urls import path

from analysis import views

app_name = "analysis"
urlpatterns = [
    path("", views.board, name="board"),
    path("edit/", views.editor, name="editor"),
    path("paste/", views.paste, name="paste"),
    path("review/<slug:game_id>/", views.review, name="review"),
]
