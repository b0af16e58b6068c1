from django.urls import path

from profiles import download, views

urlpatterns = [
    path("accounts/data/", download.download, name="account_data"),
    path("games/<game_id>/progress/", views.progress, name="game_progress"),
    path("players/", views.search_page, name="players"),
    path("players/<username>/block/", views.block, name="block"),
    path("players/<username>/", views.profile, name="profile"),
    path("players/<username>/follow/", views.follow, name="follow"),
]
