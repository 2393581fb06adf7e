from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth import forms as auth
from django.core.validators import MaxLengthValidator

from campaign.models import User
from campaign.models.users import fold
from campaign.web.shared.forms.edit_forms import EditForm

USERNAME_LIMIT = 40
PASSWORD_LIMIT = 200
EMAIL_LIMIT = 254
NAME_TAKEN = "That name is taken. If it is yours, log in instead."


@cache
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


class SignUpForm(_PlainPasswords, auth.BaseUserCreationForm):  # type: ignore[type-arg]
    username = auth.UsernameField(
        max_length=USERNAME_LIMIT,
        help_text=f"What your group sees. Up to {USERNAME_LIMIT} letters and digits, no spaces.",
    )
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-browser-zone": True})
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

    def clean_time_zone(self) -> str:
        """Nobody typed it, so nobody could put it right."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class AccountForm(EditForm):
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")
    theme = forms.ChoiceField(choices=User.Theme)
    email = forms.EmailField(
        label="E-mail address (optional)",
        help_text="Used only to reset your password, if this site sends mail.",
        max_length=EMAIL_LIMIT,
        required=False,
    )

    def clean_email(self) -> str:
        return User.objects.normalize_email(self.cleaned_data["email"])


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
        self.fields["email"].help_text = "For resetting your password, and for what you tick below."

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("email") == "" and (
            given["mail_when_waiting"] or given["mail_before_session"]
        ):
            self.add_error("email", "Give an address for the e-mails that you have ticked below.")


class ChangePasswordForm(_PlainPasswords, auth.PasswordChangeForm):
    pass


class NewPasswordForm(_PlainPasswords, auth.SetPasswordForm):  # type: ignore[type-arg]
    pass
