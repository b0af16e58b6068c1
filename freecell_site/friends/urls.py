from django.urls import path

from freecell_site.friends import views

app_name = "friends"
urlpatterns = [
    path("friend/", views.door, name="door"),
    path("friend/turns/", views.turns, name="turns"),
    path("friend/deal/", views.deal_to_send, name="deal"),
    path("players/<username>/play/", views.door_to_player, name="player"),
    path("players/<username>/invite/", views.invite, name="invite"),
]
