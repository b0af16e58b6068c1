from django.urls import include, path, re_path

from accounts.views import account, notifications, signing_up, tokens

urlpatterns = [
    path("", account.overview, name="account_overview"),
    path("picture/", account.choose_picture, name="account_picture"),
    path("notifications/", notifications.save, name="account_notifications"),
    path("unsubscribe/<str:key>/", notifications.unsubscribe, name="account_unsubscribe"),
    path("tokens/", tokens.overview, name="account_tokens"),
    path("tokens/new/", tokens.make, name="account_make_token"),
    path("tokens/revoke/", tokens.revoke, name="account_revoke_token"),
    path("delete/", account.delete, name="account_delete"),
    path("invitation/<str:key>/", signing_up.invitation, name="account_invitation"),
    path("signup/", signing_up.SignUp.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        signing_up.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("", include("allauth.urls")),
]
