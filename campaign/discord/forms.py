from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.http import QueryDict

from campaign.models import DiscordWebhook
from campaign.notices.discord.client import parts_of
from campaign.web.owner.forms import OwnersForm
from campaign.web.shared.forms.edit_forms import RememberingForm

TOPICS = {
    "key_moments": ("Key moments", "Someone breaks, gains or loses a disorder, or leaves play."),
    "roll_requests": (
        "Roll requests",
        "A player is asked to roll, with a button or a link that answers it.",
    ),
    "downtime": ("Downtime opening", "A game session ends, and who has what to do."),
    "everything": ("Everything", "Every event that all the players can read, journals included."),
}


class WebhookForm(RememberingForm):
    address = forms.CharField(
        label="Webhook address",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, "
        "Copy Webhook URL. It will not be shown again.",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )

    def __init__(self, data: QueryDict | None, webhook: DiscordWebhook | None) -> None:
        super().__init__(data, initial=model_to_dict(webhook or DiscordWebhook(), list(TOPICS)))
        for topic, (label, help) in TOPICS.items():
            self.fields[topic] = forms.BooleanField(label=label, help_text=help, required=False)
            self.fields[topic].group = "What is posted"  # type: ignore[attr-defined]
        self.remember(self.initial)
        if webhook and not webhook.gone:
            address = self.fields["address"]
            address.required = False
            address.label = "Another webhook address"
            address.help_text = "Leave this empty to keep the present one."
        if webhook and not webhook.number:
            address = self.fields["address"]
            address.required = False
            address.label = "Webhook address"
            address.help_text = "A bound channel needs one only if the site has no bot."

    def clean_address(self) -> dict[str, str] | None:
        typed = self.cleaned_data["address"]
        parts = parts_of(typed)
        if typed and parts is None:
            raise forms.ValidationError(
                "That is not the address of a Discord webhook. It should look like "
                "https://discord.com/api/webhooks/1234…/abcd…"
            )
        return parts

    @property
    def topics(self) -> dict[str, bool]:
        return {topic: self.cleaned_data[topic] for topic in TOPICS}


class ApplicationForm(OwnersForm):
    discord_application_id = forms.RegexField(
        r"^[0-9]{17,20}\Z",
        label="Application ID",
        help_text="Under General Information. Leave it empty to have no application.",
        error_messages={"invalid": "An application ID is a number of 17 to 20 digits."},
        required=False,
        strip=True,
    )
    discord_public_key = forms.RegexField(
        r"^[0-9a-fA-F]{64}\Z",
        label="Public key",
        help_text="Just below the ID.",
        error_messages={"invalid": "A public key is 64 characters, from 0 to 9 and a to f."},
        required=False,
        strip=True,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    discord_bot_token = forms.RegexField(
        r"^[A-Za-z0-9_-]+(\.[A-Za-z0-9_-]+){2}\Z",
        label="Bot token",
        help_text="Under Bot, choose Reset Token. Leave it empty to keep the saved one.",
        error_messages={"invalid": "A bot token has three parts, with dots between them."},
        max_length=200,
        required=False,
        strip=True,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("discord_application_id") and given.get("discord_public_key") == "":
            self.add_error("discord_public_key", "Give the public key too.")

    def values(self) -> dict[str, Any]:
        """The saved token is kept only for the application that it was given for."""
        values = super().values()
        if not values["discord_application_id"]:
            return dict.fromkeys(values, "")
        if not values["discord_bot_token"] and "discord_application_id" not in self.changed_data:
            del values["discord_bot_token"]
        return values


class MentionForm(forms.Form):
    number = forms.RegexField(
        r"^[1-9][0-9]{16,19}\Z",
        strip=True,
        required=False,
        label="Your Discord user ID",
        help_text="In Discord, turn on Developer Mode under Settings, Advanced. Then open your "
        "own profile and choose Copy User ID. Leave this empty to be mentioned no more.",
        error_messages={"invalid": "A user ID is a number of 17 to 20 digits, not a username."},
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_number(self) -> str:
        number: str = self.cleaned_data["number"]
        # Discord would refuse every post that named such an id, whoever else it was for.
        if number and int(number) >= 2**63:
            raise forms.ValidationError("That number is too large to be a user ID.")
        return number
