from django import forms
from django.utils.html import escape

from campaign.web.shared.forms.action_forms import ActionForm
from campaign.web.shared.forms.inputs import GAME, Condition
from mechanics.actions import Action, Command


class SessionEndForm(ActionForm):
    """Ending a game session can also move the clock, and do what the game does at that moment."""

    _DOWNTIME_OPENS = Condition(f"{GAME}cliffhanger", (False,))

    def ask_for_inputs(self) -> None:
        super().ask_for_inputs()
        for name in [name for name in self.fields if name.startswith(GAME)]:
            if name.removeprefix(GAME) not in ("title", "recap", "cliffhanger"):
                self.put(name, self.fields[name], "The downtime", self._DOWNTIME_OPENS)
        choices = [(view.character.id, view.character.name) for view in self.view.party]
        for action in self._closing_actions():
            ticks = forms.MultipleChoiceField(
                label=escape(action.label),
                help_text=escape(action.summary),
                choices=choices,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.put(f"closing-{action.key}", ticks, "The downtime", self._DOWNTIME_OPENS)
        self.put_span("passing", "Move the clock as well?", self._DOWNTIME_OPENS)

    def commands(self) -> list[Command]:
        closing = [
            Command(action.key, character_id)
            for action in self._closing_actions()
            for character_id in self.cleaned_data.get(f"closing-{action.key}", ())
        ]
        return [*super().commands(), *closing, *self.previewed()]

    def previewed(self) -> list[Command]:
        minutes = self.span("passing")
        return [Command("wait", inputs={"minutes": minutes})] if minutes else []

    def untouched(self) -> list[Command]:
        return []

    def _closing_actions(self) -> list[Action]:
        return [action for action in self.view.ruleset.actions.values() if action.at_session_end]
