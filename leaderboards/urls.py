from django.urls import path

from leaderboards import views

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/<date>/", views.daily, name="daily_of"),
    path("deals/<number>/", views.deal, name="deal"),
    path("daily/<date>/solution/", views.daily_solution, name="daily_solution"),
    path("deals/<number>/solution/", views.deal_solution, name="deal_solution"),
    path("leaderboards/", views.overview, name="leaderboards"),
    path("leaderboards/ratings/", views.ratings, name="ratings"),
]
