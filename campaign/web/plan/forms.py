from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import Q

from campaign.models import Page, PlannedScene
from campaign.models.adventures import NOTES_LIMIT, SCENE_TEXT_LIMIT
from campaign.play import planning
from campaign.visible import pages
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.action_forms import PartyForm
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.inputs import GAME, MARKDOWN, ItemField, TextField, prose
from mechanics.actions import Action, Command
from mechanics.fields import NAME_LIMIT, Item
from mechanics.inputs import fields_of
from mechanics.keeping import Keeping
from mechanics.view import AnyView

_WORDS = ("public_title", "text", "notes", "handout")


class _SceneForm(RememberingForm):
    """A new scene of the plan, or a change to one."""

    def ask_for_words(self, gm: Viewer, scene: PlannedScene | None) -> None:
        self.scene = scene
        handouts = Q(kind=Page.Kind.HANDOUT) | Q(id=scene and scene.handout_id)
        self.handouts = {
            str(page.id): page
            for page in pages.listed(pages.by_name(pages.pages(gm).filter(handouts)))
        }
        self.fields |= {
            "title": TextField(label="The scene's name", max_length=NAME_LIMIT),
            "public_title": TextField(
                label="A title for everyone",
                max_length=NAME_LIMIT,
                required=False,
                help_text="It heads the scene in the timeline and the chronicle.",
            ),
            "text": prose(
                "To read aloud",
                SCENE_TEXT_LIMIT,
                rows=5,
                help_text="It goes into everyone's timeline when you play the scene.",
            ),
            "notes": prose(
                "Your notes", NOTES_LIMIT, rows=4, help_text=f"For GMs only. {MARKDOWN}"
            ),
            "handout": ItemField(
                [Item(id, page.name) for id, page in self.handouts.items()],
                label="Handout",
                help_text="One of the World's handouts, to open on the players' screens.",
                compact=True,
                required=False,
            ),
        }
        self.order_fields(["title"])
        if scene:
            present = planning.parts(scene)
            self.initial.update({name: present[name] for name in ("title", "audience", *_WORDS)})
            self.remember(present)

    def words(self) -> planning.Words:
        given = self.cleaned_data
        handout = self.handouts.get(given["handout"])
        return planning.Words(
            given["text"], given["notes"], handout.id if handout else None, given["public_title"]
        )


class WordsSceneForm(_SceneForm):
    def __init__(self, data: Any, gm: Viewer, scene: PlannedScene | None) -> None:
        super().__init__(data)
        self.ask_for_words(gm, scene)


class PlannedSceneForm(PartyForm, _SceneForm):
    """A party's action, kept for later. Its words are folded away until it has some."""

    def __init__(
        self,
        data: Any,
        gm: Viewer,
        action: Action,
        views: Sequence[AnyView],
        scene: PlannedScene | None,
    ) -> None:
        targets = scene.targets if scene else ()
        super().__init__(data, action, views, {t["character"]: t["inputs"] for t in targets})
        self.fields.pop("what_happened", None)  # Nothing has yet.
        self.ask_for_words(gm, scene)
        self.apart |= set(_WORDS)
        self.fields["audience"].help_text += " What you read aloud or hand out is for everyone."

    def command(self, character_id: str | None, inputs: Mapping[str, Any]) -> Command:
        """An input that the form could not ask for just now stays as it was planned."""
        planned = self.opening.get(character_id or "", {})
        shown = {
            name.rpartition("-")[2]
            for name in self.fields
            if name.startswith((GAME, f"{character_id}-"))
        }
        unasked = fields_of(self.action.inputs).keys() - shown
        kept = {key: value for key, value in planned.items() if key in unasked}
        return super().command(character_id, {**kept, **inputs})

    def word_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _WORDS]

    @property
    def has_words(self) -> bool:
        return any(field.value() or field.errors for field in self.word_fields())

    def show_saved(self, name: str, theirs: Any) -> None:
        if name in self.fields:
            super().show_saved(name, theirs)
        else:
            self.add_error(
                None,
                "Who is in this scene, or what they face, was changed while you had it open, so "
                "nothing is saved yet. Save again to put yours in its place.",
            )

    def offer_to_keep(self, keeps: Keeping) -> None:
        """A plan is the GM's secret, and a house rule is not."""

    def conditions(self, view: AnyView) -> Mapping[str, Any]:
        """A scene is planned in downtime, but not played in it."""
        return {}

    @property
    def may_ask(self) -> bool:
        return False
