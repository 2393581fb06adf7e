from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.hashers import check_password
from django.core.validators import MaxLengthValidator

from campaign.accounts import guessing
from campaign.models import User
from campaign.models.users import USERNAME_LIMIT, fold
from campaign.serving.site_settings import sends_mail
from campaign.web.shared.forms.edit_forms import EditForm

PASSWORD_LIMIT = 200
EMAIL_LIMIT = 254
NAME_TAKEN = "That name is taken. If it is yours, log in instead."


def time_zones() -> dict[str, str]:
    # "localtime" and "Factory" are files of the system's, and no places.
    names = available_timezones() - {"localtime", "Factory"}
    return {name: name.replace("_", " ") for name in sorted(names)}


class _PlainPasswords(forms.BaseForm):
    """Gives Django's password fields a limit, and one line of help in place of its list."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field.widget, forms.PasswordInput):
                field.validators.append(MaxLengthValidator(PASSWORD_LIMIT))
                is_new = name.endswith("1")
                field.help_text = f"From 8 to {PASSWORD_LIMIT} characters." if is_new else ""
                if name.endswith("2"):
                    field.label = "The same password again"


class LoginForm(_PlainPasswords, auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match an account here.",
    }

    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("username")
        if name and self.request and guessing.is_paused(self.request, name):
            raise forms.ValidationError(guessing.PAUSED)
        return super().clean()


class _NewAccountForm(forms.Form):
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-browser-zone": True})
    )

    def clean_time_zone(self) -> str:
        """Nobody typed it, so nobody could put it right."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class GuestForm(_NewAccountForm):
    name = forms.CharField(
        label="Your name",
        max_length=USERNAME_LIMIT,
        help_text="Your own, as the group knows you.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"}),
    )


class SignUpForm(_PlainPasswords, auth.BaseUserCreationForm, _NewAccountForm):  # type: ignore[type-arg]
    username = auth.UsernameField(
        max_length=USERNAME_LIMIT,
        help_text=f"What your group sees. Up to {USERNAME_LIMIT} letters and digits, no spaces.",
    )

    class Meta:
        model = User
        fields = ["username", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # The browser fills in its zone only where the input is empty.
        super().__init__(*args, initial={"time_zone": ""}, **kwargs)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(folded_name=fold(name)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class AccountForm(EditForm):
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")
    theme = forms.ChoiceField(choices=User.Theme)


class AccountWithMailForm(AccountForm):
    mail_when_waiting = forms.BooleanField(
        label="E-mail me when something waits for me",
        help_text="Your inbox, rolls to make and downtime to spend. At most one message an hour.",
        required=False,
    )
    mail_before_session = forms.BooleanField(
        label="E-mail me the day before a game session", required=False
    )

    def __init__(self, data: Any, row: User) -> None:
        super().__init__(data, row)
        self.has_address = bool(row.email or row.unconfirmed_email)

    def clean(self) -> None:
        for name in ("mail_when_waiting", "mail_before_session"):
            if self.cleaned_data[name] and not self.has_address:
                self.add_error(name, "First give your e-mail address, below.")


class EmailAddressForm(_PlainPasswords, forms.Form):
    email = forms.EmailField(
        label="E-mail address",
        help_text="A new one is used once you follow the link that is sent to it. "
        "Leave this empty to have none.",
        max_length=EMAIL_LIMIT,
        required=False,
    )
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"email": user.unconfirmed_email or user.email})
        self.user = user

    def clean_email(self) -> str:
        address = User.objects.normalize_email(self.cleaned_data["email"])
        if address not in ("", self.user.email) and not sends_mail():
            raise forms.ValidationError("This site sends no mail, so it cannot confirm an address.")
        return address

    def clean_password(self) -> None:
        # The user's own method may save a stronger hash, which would end this login.
        if not check_password(self.cleaned_data["password"], self.user.password):
            raise forms.ValidationError("That is not your password.")


class ChangePasswordForm(_PlainPasswords, auth.PasswordChangeForm):
    pass


class NewPasswordForm(_PlainPasswords, auth.SetPasswordForm):  # type: ignore[type-arg]
    pass
