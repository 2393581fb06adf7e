"""The page that stands between any change of rules and its saving, and a field for a rules file."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign import games
from campaign.play.rules import preview
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request
from mechanics.errors import Refused
from mechanics.formats import rules_file
from mechanics.formats.rules_file import Rules


def preview_page(
    request: Request,
    gm: Viewer,
    rules: Rules,
    notice: str = "",
    table: str = "",
    typed_at: str = "",
) -> HttpResponse:
    """Its button saves the rules, and leads to that `table` or else to the rules page.

    `typed_at` is the form that led here, whose draft is kept until the rules are saved.
    Raises `Refused` for rules that could not be saved.
    """
    shown = {"preview": preview(gm, rules), "stale": notice, "table": table, "typed_at": typed_at}
    return render(request, "shared/rules_preview.html", shown)


class RulesField(forms.FileField):
    """Cleans to `Rules` that are known to make a game."""

    def __init__(self) -> None:
        limit = f"A game or house rules, of {rules_file.MOST_BYTES // 1000} KB at most."
        widget = forms.FileInput({"accept": ".json,application/json"})
        super().__init__(label="Rules file", help_text=limit, widget=widget)

    def clean(self, data: Any, initial: Any = None) -> Rules | None:
        if (file := super().clean(data, initial)) is None:
            return None
        try:
            rules = rules_file.read(file.read(rules_file.MOST_BYTES + 1))
            games.built(rules_file.written(rules))
        except Refused as refusal:
            raise forms.ValidationError(refusal.reason) from None
        return rules
