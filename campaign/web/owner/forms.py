from typing import Any

from django import forms
from django.contrib.auth import authenticate, update_session_auth_hash
from django.core.exceptions import ImproperlyConfigured

from campaign.config.parsing import origin
from campaign.models import User
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.responses import posted

_LONGEST = 200
_LONGEST_PASSWORD = 500


class OwnersForm(forms.Form):
    """Asks for the password again, so that a browser left open does not give the site away."""

    password = forms.CharField(
        label="Your own password",
        strip=False,
        max_length=_LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: Request, initial: dict[str, Any] | None = None) -> None:
        super().__init__(posted(request), initial=initial)
        self.request = request
        self.fields["password"] = self.fields.pop("password")

    def clean_password(self) -> None:
        """Check the password as a login, so that wrong guesses are counted and paused alike."""
        user, password = self.request.user, self.cleaned_data["password"]
        checked = authenticate(self.request, username=user.username, password=password)
        if not isinstance(checked, User):
            raise forms.ValidationError("That is not your password.")
        if checked.password != user.password:  # Django has saved a stronger hash.
            update_session_auth_hash(self.request, checked)

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "password"}


class AddressForm(OwnersForm):
    public_url = forms.CharField(
        label="Public address",
        help_text="Such as https://frayed.example.org. Leave it empty to have none.",
        max_length=_LONGEST,
        required=False,
        widget=forms.URLInput,
    )

    def clean_public_url(self) -> str:
        typed = self.cleaned_data["public_url"]
        try:
            address = origin(typed if "://" in typed or not typed else f"https://{typed}")
        except ImproperlyConfigured:
            address = None
        if address is None or any(each.isspace() for each in address):
            raise forms.ValidationError(
                "Give an address such as https://frayed.example.org, with nothing after the name."
            )
        return address


class MailForm(OwnersForm):
    mail_host = forms.RegexField(
        r"^[\w.-]+\Z",
        label="SMTP server",
        help_text="Such as smtp.example.org. Leave it empty to send no mail.",
        error_messages={"invalid": "Give the server's name alone, such as smtp.example.org."},
        max_length=_LONGEST,
        required=False,
        strip=True,
    )
    mail_port = forms.IntegerField(
        label="Port", help_text="Usually 587 or 465.", min_value=1, max_value=65535
    )
    mail_user = forms.CharField(
        label="User name there",
        max_length=_LONGEST,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    mail_password = forms.CharField(
        label="Password there",
        help_text="Many providers want an “app password”. Leave it empty to keep the saved one.",
        max_length=_LONGEST_PASSWORD,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = forms.EmailField(
        label="Send from",
        help_text="Leave it empty if the user name is the address.",
        max_length=_LONGEST,
        required=False,
    )

    def values(self) -> dict[str, Any]:
        """The saved password is kept only for the server and the user that it was given for."""
        values = super().values()
        if not values["mail_password"] and not {"mail_host", "mail_user"} & {*self.changed_data}:
            del values["mail_password"]
        return values


class TestMailForm(forms.Form):
    to = forms.EmailField(label="Send it to", max_length=_LONGEST)


class AllowanceForm(OwnersForm):
    campaigns = forms.IntegerField(min_value=0, max_value=100_000)
    megabytes = forms.IntegerField(min_value=0, max_value=100_000_000)
