from django.urls import path

from modes.lessons import views

app_name = "lessons"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("<slug:slug>/", views.lesson, name="lesson"),
]
