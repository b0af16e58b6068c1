from django.urls import path

from reports import views

app_name = "reports"
urlpatterns = [
    path("", views.own, name="own"),
    path("new/", views.new, name="new"),
]
