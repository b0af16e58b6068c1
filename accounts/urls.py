from allauth.mfa.webauthn.views import login_webauthn
from django.urls import include, path, re_path

from accounts.signing_in.new_names import choose_name
from accounts.views import (
    account,
    codes,
    devices,
    notifications,
    passkeys,
    provider,
    signing_up,
    tokens,
)

# allauth's routes are named as it names them, since its views lead to one another.
urlpatterns = [
    path("", account.overview, name="account_overview"),
    path("name/", choose_name, name="account_new_name"),
    path("picture/", account.choose_picture, name="account_picture"),
    path("notifications/", notifications.save, name="account_notifications"),
    path("unsubscribe/<str:key>/", notifications.unsubscribe, name="account_unsubscribe"),
    path("tokens/", tokens.overview, name="account_tokens"),
    path("tokens/new/", tokens.make, name="account_make_token"),
    path("tokens/revoke/", tokens.revoke, name="account_revoke_token"),
    path("delete/", account.delete, name="account_delete"),
    path("invitation/<str:key>/", signing_up.invitation, name="account_invitation"),
    path("owner/<str:key>/", signing_up.owners_link, name="account_owner"),
    path("signup/", signing_up.SignUp.as_view(), name="account_signup"),
    path("signup/passkey/", signing_up.SignUpByPasskey.as_view(), name="account_signup_by_passkey"),
    path("signup/provider/", signing_up.SignUpByProvider.as_view(), name="socialaccount_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        signing_up.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("login/code/", codes.ask, name="account_request_login_code"),
    path("login/code/confirm/", codes.sign_in, name="account_confirm_login_code"),
    path("login/passkey/", login_webauthn, name="mfa_login_webauthn"),
    path("passkeys/add/", passkeys.add, name="account_add_passkey"),
    path("passkeys/<int:pk>/remove/", passkeys.Remove.as_view(), name="account_remove_passkey"),
    path("oidc/<str:provider_id>/login/", provider.leave, name="openid_connect_login"),
    path(
        "oidc/<str:provider_id>/login/callback/", provider.come_back, name="openid_connect_callback"
    ),
    path("oidc/disconnect/", provider.disconnect, name="account_disconnect"),
    path(
        "reauthenticate/code/confirm/",
        codes.reauthenticate,
        name="account_confirm_reauthentication_code",
    ),
    path(
        "reauthenticate/passkey/",
        passkeys.Reauthenticate.as_view(),
        name="mfa_reauthenticate_webauthn",
    ),
    path(
        "reauthenticate/provider/",
        provider.reauthenticate,
        name="account_reauthenticate_by_provider",
    ),
    path("devices/sign-out/", devices.sign_out, name="account_sign_out_device"),
    path("devices/add/", devices.offer, name="account_offer"),
    path("devices/add/new/", devices.new_offer, name="account_new_offer"),
    path("pair/", devices.type_code, name="account_type_code"),
    path("pair/<str:code>/", devices.pair, name="account_pair"),
    path("second-step/", include("allauth.mfa.base.urls")),
    path("second-step/app/", include("allauth.mfa.totp.urls")),
    path("second-step/recovery-codes/", include("allauth.mfa.recovery_codes.urls")),
    path("", include("allauth.account.urls")),
]
