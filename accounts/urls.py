from django.urls import include, path

from accounts import views

urlpatterns = [
    path("", views.overview, name="account_overview"),
    path("delete/", views.delete, name="account_delete"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("", include("allauth.urls")),
]
