from django.urls import path

from modes.races import views

app_name = "races"
urlpatterns = [
    path("new/", views.new_race, name="new"),
    path("<slug:race_id>/", views.room, name="room"),
    path("<slug:race_id>/act/", views.act, name="act"),
]
