from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import (
    account,
    devices,
    email_address,
    invitations,
    joining,
    resets,
    unsubscribing,
)

urlpatterns = [
    path("accounts/", account.account, name="account"),
    path("accounts/login/", account.Login.as_view(), name="login"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("accounts/password/", account.change_password, name="change_password"),
    path("accounts/email/", email_address.change, name="change_email"),
    path("accounts/email/<int:user_id>/<slug:token>/", email_address.confirm, name="confirm_email"),
    path("accounts/another-device/", devices.another_device, name="another_device"),
    path("accounts/sign-in/<slug:token>/", devices.sign_in, name="sign_in"),
    path("accounts/sign-up/", joining.sign_up, name="sign_up"),
    path("accounts/owner/<slug:token>/", joining.become_owner, name="become_owner"),
    path("accounts/everyone/", resets.everyone, name="all_accounts"),
    path("accounts/everyone/<int:user_id>/reset/", resets.issue_link, name="issue_reset_link"),
    path("accounts/forgot/", resets.forgot_password, name="forgot_password"),
    path(
        "accounts/reset/<slug:uidb64>/<slug:token>/",
        resets.ResetPassword.as_view(),
        name="reset_password",
    ),
    path("invitations/<slug:token>/", invitations.invitation, name="invitation"),
    path("unsubscribe/<uuid:mailbox_id>/", unsubscribing.unsubscribe, name="unsubscribe"),
]
