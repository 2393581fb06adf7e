"""A box for each character who could be given another version of a text."""

from typing import Any

from django import forms
from django.utils.html import escape

from campaign.models.characters import WRITING_LIMIT
from campaign.visible import seers
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.inputs import prose


class VisionFields(forms.Form):
    """Each box is named by its character's id, and drawn by `shared/_vision_fields.html`."""

    offered: tuple[str, ...] = ()
    """For those whose minds are failing, or who have a version already."""
    others: tuple[str, ...] = ()
    declining: tuple[str, ...] = ()

    def add_vision_fields(self, gm: Viewer, present: dict[str, str], *, new: bool = True) -> None:
        """A box that was sent is kept, so that a refusal loses no words and posts no others."""
        found = seers.seers(gm) if new and seers.in_use(gm.campaign) else []
        willing = {each.id: each for each in found if not each.declines}
        self.declining = tuple(each.name for each in found if each.declines)
        known = gm.snapshot.state.characters
        sent = [id for id in known if self.data.get(id)]
        for id in (id for id in dict.fromkeys([*present, *willing, *sent]) if id in known):
            failing = willing[id].failing if id in willing else ""
            name = gm.portrayal.name_of(id, known[id].name)
            self.fields[id] = prose(
                f"What {name} sees", WRITING_LIMIT, rows=5, initial=present.get(id)
            )
            self.fields[id].help_text = failing and escape(f"Their mind may be failing. {failing}")
            if failing or id in present or id in sent:
                self.offered += (id,)
            else:
                self.others += (id,)

    def vision_texts(self) -> dict[str, str]:
        return {id: self.cleaned_data[id] for id in self.offered + self.others}

    def visible_fields(self) -> list[Any]:
        boxes = self.offered + self.others
        return [field for field in super().visible_fields() if field.name not in boxes]
