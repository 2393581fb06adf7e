"""The form that takes a scenario, and the one in which the GM corrects what was made of it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator

from campaign.models.adventures import CLUE_LIMIT, NOTES_LIMIT, SCENE_TEXT_LIMIT
from campaign.text import scenarios
from campaign.text.markdown import without_marks
from campaign.text.scenarios import Scenario, Section, Use
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import TextField, prose
from mechanics.fields import NAME_LIMIT

SCENARIO_LIMIT = 200_000
MOST_SECTIONS = 120
MOST_PEOPLE = 100

_USES = {
    Use.SCENE: "A scene",
    Use.BACKGROUND: "Background",
    Use.PERSON: "A person's page",
    Use.HANDOUT: "A handout",
    Use.NOTHING: "Leave it out",
}


class ScenarioForm(forms.Form):
    text = prose(
        "The scenario's text",
        SCENARIO_LIMIT,
        rows=14,
        help_text="Each heading starts a scene. A quotation (> …) is read aloud, and a line that "
        "begins “Clue:” is a clue. Nothing is saved until you have looked it over.",
    )

    def __init__(self, data: Any, gm: Viewer) -> None:
        super().__init__(data)
        self.written = pages.by_name(pages.pages(gm).exclude(text="", gm_text=""))
        self.fields["pages"] = forms.MultipleChoiceField(
            label="Pages",
            choices=[(str(page.id), page.name) for page in pages.listed(self.written)],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self) -> None:
        if self.errors:
            return
        self.scenario = self._read()
        if not (count := len(self.scenario.sections)):
            self.add_error("text", "Paste a scenario's text, or choose some pages.")
        elif count > MOST_SECTIONS:
            self.add_error(
                None, f"That has {count:,} headings. Take {MOST_SECTIONS} at most at a time."
            )

    def _read(self) -> Scenario:
        title, sections = scenarios.read(self.cleaned_data["text"])
        length = len(self.cleaned_data["text"])
        for page in self.written.filter(id__in=self.cleaned_data["pages"]).iterator(20):
            if (length := length + len(page.text) + len(page.gm_text)) > SCENARIO_LIMIT:
                raise forms.ValidationError(
                    f"That is over {SCENARIO_LIMIT:,} characters. Choose fewer pages at a time."
                )
            shared = scenarios.read(page.text, page.name)
            title = title or shared.title or page.name
            sections += scenarios.with_secrets(shared.sections, page.gm_text, page.name)
        return Scenario(title, sections)


class SectionForm(forms.Form):
    use = forms.TypedChoiceField(label="Use it as", choices=_USES.items(), coerce=Use)
    title = TextField(label="Name", max_length=NAME_LIMIT)
    aloud = prose("For the players", SCENE_TEXT_LIMIT, help_text="Read aloud, or handed out.")
    notes = prose("Your notes", NOTES_LIMIT, rows=5)
    clues = prose("Clues", NOTES_LIMIT, rows=2, help_text="One to a line.")

    def clean_clues(self) -> list[str]:
        clues = list(filter(None, map(str.strip, self.cleaned_data["clues"].splitlines())))
        if any(len(clue) > CLUE_LIMIT for clue in clues):
            raise forms.ValidationError(f"A clue can have {CLUE_LIMIT} characters at most.")
        return clues

    def clean(self) -> None:
        if self.cleaned_data.get("use") is Use.NOTHING:
            self.errors.clear()

    def typed(self, name: str) -> str:
        return str(self[name].value() or "")

    def opening_of_notes(self) -> str:
        """Plain words, since Markdown that is cut short shows its marks."""
        return Truncator(without_marks(self.typed("notes"))).chars(140)


SectionForms = forms.formset_factory(
    SectionForm, extra=0, max_num=MOST_SECTIONS, absolute_max=MOST_SECTIONS, validate_max=True
)


def sections_in(formset: Any) -> list[Section]:
    given = (form.cleaned_data for form in formset)
    return [Section(**each) for each in given if each.get("use", Use.NOTHING) is not Use.NOTHING]


class ProposalForm(forms.Form):
    title = TextField(label="The adventure's name", max_length=NAME_LIMIT)
    people = prose(
        "People",
        MOST_PEOPLE * NAME_LIMIT,
        rows=4,
        help_text="One to a line. Your notes will link to each. Anyone who has no page gets one "
        "that only GMs can see.",
    )

    def clean_people(self) -> Sequence[str]:
        lines = (" ".join(line.split()) for line in self.cleaned_data["people"].splitlines())
        names = list(dict.fromkeys(filter(None, lines)))
        if len(names) > MOST_PEOPLE or any(len(name) > NAME_LIMIT for name in names):
            raise forms.ValidationError(
                f"List {MOST_PEOPLE} people at most, with up to {NAME_LIMIT} characters to a name."
            )
        return names
