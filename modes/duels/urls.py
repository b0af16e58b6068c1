from django.urls import path

from modes.duels import views

app_name = "duels"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("new/", views.new_duel, name="new"),
    path("<slug:duel_id>/", views.duel_page, name="duel"),
    path("<slug:duel_id>/act/", views.act, name="act"),
    path("<slug:duel_id>/result/", views.result, name="result"),
]
