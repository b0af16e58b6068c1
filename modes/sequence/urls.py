from django.urls import path

from modes.sequence import views

app_name = "sequence"
urlpatterns = [
    path("", views.map_page, name="map"),
    path("<slug:part>/", views.map_page, name="part"),
]
