from django.urls import path

from leaderboards import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/<date>/", views.daily, name="daily_of"),
    path("deals/<number>/", views.deal, name="deal"),
    path("leaderboards/", views.overview, name="leaderboards"),
    path("leaderboards/ratings/", views.ratings, name="ratings"),
]
