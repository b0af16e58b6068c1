from django.urls import include, path, re_path

from accounts import overview, views

urlpatterns = [
    path("", overview.overview, name="account_overview"),
    path("tokens/new/", overview.make_token, name="account_make_token"),
    path("tokens/revoke/", overview.revoke_token, name="account_revoke_token"),
    path("delete/", views.delete, name="account_delete"),
    path("invitation/<str:key>/", views.invitation, name="account_invitation"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("", include("allauth.urls")),
]
