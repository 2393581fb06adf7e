from datetime import time
from typing import Any

from django import forms

from campaign import games
from campaign.web.shared.forms.campaign_fields import game_field, pitch_field
from campaign.web.shared.forms.inputs import Condition, InputsForm, ItemField, TextField
from campaign.web.shared.http.rules_preview import RulesField
from mechanics import gametime
from mechanics.fields import NAME_LIMIT, Flag, Item, items
from mechanics.formats.rules_file import Rules
from mechanics.inputs import fields_of
from mechanics.state import Phase
from mechanics.view import View

FROM_A_FILE = "from a file"
_FILE_HELP = "A game or house rules that a GM downloaded from Frayed."
_PHASES = {
    Phase.SESSION.value: "In that game session",
    Phase.DOWNTIME.value: "In the downtime after it",
    Phase.PAUSED.value: "Paused on its cliffhanger",
}


class NewCampaignForm(InputsForm):
    def __init__(self, data: Any, files: Any = None) -> None:
        super().__init__(data)
        self.files = files or self.files
        self.put("name", TextField(label="Name", max_length=NAME_LIMIT))
        self.put("pitch", pitch_field())
        self.put("ruleset", game_field(also=[Item(FROM_A_FILE, "From a file", _FILE_HELP)]))
        self.put("rules_file", RulesField(), when=Condition("ruleset", (FROM_A_FILE,)))
        for rules in games.on_offer():
            options = dict(fields_of(rules.options))
            if not rules.has_activities:
                del options["activities"]
            self.ask_for(
                rules.options,
                options,
                View(rules.begin()),
                prefix=f"{rules.key}-",
                present={
                    k: True for k, f in options.items() if isinstance(f, Flag) and f.suggested
                },
                group=f"Options for {rules.name}",
                when=Condition("ruleset", (rules.key,)),
            )
        ongoing = "We are already playing this campaign"
        self.put("ongoing", forms.BooleanField(label=ongoing, required=False))
        not_begun = forms.BooleanField(
            label="Begin before the first game session",
            help_text="Everyone makes characters and bonds, and you start game session 1 later.",
            required=False,
        )
        self.put("not_begun", not_begun, when=Condition("ongoing", (False,)))
        present = {
            "week": forms.IntegerField(min_value=1, max_value=5000, initial=1),
            "day": forms.IntegerField(min_value=1, max_value=7, initial=1),
            "session": forms.IntegerField(
                label="Game session", min_value=1, max_value=9999, initial=1
            ),
            "time": forms.TimeField(initial="00:00", widget=forms.TimeInput({"type": "time"})),
            "phase": ItemField(items(_PHASES), label="Right now you are", initial="session"),
        }
        for name, field in present.items():
            self.put(name, field, "Where the story stands", Condition("ongoing", (True,)))

    def rules(self) -> str | Rules:
        chosen = self.cleaned_data["ruleset"]
        rules: str | Rules = self.cleaned_data["rules_file"] if chosen == FROM_A_FILE else chosen
        return rules

    def options_prefix(self) -> str:
        return f"{self.cleaned_data['ruleset']}-"

    def options(self) -> dict[str, Any]:
        return self.inputs(self.options_prefix())

    def present(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not given["ongoing"]:
            return {"session": 0, "phase": Phase.PAUSED} if given["not_begun"] else {}
        of_day: time = given["time"]
        days = (given["week"] - 1) * 7 + given["day"] - 1
        clock = days * gametime.DAY + of_day.hour * gametime.HOUR + of_day.minute
        return {"clock": clock, "session": given["session"], "phase": given["phase"]}
