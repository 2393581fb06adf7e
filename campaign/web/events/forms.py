from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from campaign.models import Bond, Event
from campaign.models.characters import WRITING_LIMIT
from campaign.play import words
from campaign.play.words import Writing
from campaign.visible.events import AUDIENCES
from campaign.visible.readers import comment_audiences, readers_in_words
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import MARKDOWN, ItemField, TextField, prose
from campaign.web.shared.forms.readers_form import ReadersForm
from campaign.web.shared.forms.vision_fields import VisionFields
from mechanics.fields import NAME_LIMIT, PROSE_LIMIT, Item
from mechanics.state import Audience

MOST_BONDS_OFFERED = 300
_JOURNAL_AUDIENCES = {Audience.EVERYONE: "Everyone", Audience.GM: "The GM and me"}


class WordsForm(forms.Form):
    title = TextField(max_length=NAME_LIMIT, required=False)
    text = prose("Text", WRITING_LIMIT, rows=7, required=True, help_text=MARKDOWN)


class RewordForm(EditForm, WordsForm):
    text = prose("Text", WRITING_LIMIT, rows=7, help_text=MARKDOWN)

    def clean(self) -> None:
        if not (self.errors or any(self.values().values())):
            self.add_error("text", "Write something. To erase the words, withdraw them.")


class WritingForm(ReadersForm, VisionFields, WordsForm):
    def __init__(self, data: Any, viewer: Viewer, about: str) -> None:
        super().__init__(data, initial={"about": about})
        self.fields["text"].widget.attrs["data-focus"] = True
        characters = viewer.characters().order_by("order")
        self.subjects: dict[str, dict[str, Any]] = {}
        choices = []
        for character in characters:
            self.subjects[str(character.id)] = {"character": character}
            choices.append(
                Item(str(character.id), viewer.portrayal.name_of(character.id, character.name))
            )
        for bond in _bonds_on_offer(viewer, [about, self.data.get("about", "")]):
            self.subjects[str(bond.id)] = {"bond": bond}
            whose = viewer.portrayal.name_of(bond.character_id, bond.character.name)
            choices.append(Item(str(bond.id), f"{whose}'s bond with {bond.name}"))
        for number in range(viewer.campaign.session, 0, -1):
            self.subjects[f"session-{number}"] = {"session": number}
            choices.append(Item(f"session-{number}", f"Game session {number}"))
        self.fields["about"] = ItemField(
            choices, label="Attach it to", compact=True, required=False
        )
        self.offer(AUDIENCES if viewer.is_gm else _JOURNAL_AUDIENCES)
        if viewer.is_gm:
            self.add_vision_fields(viewer, {})

    def clean(self) -> None:
        subject = self.subjects.get(self.cleaned_data.get("about") or "", {})
        if self.cleaned_data.get("audience") == Audience.PLAYER and not subject.keys() - {
            "session"
        }:
            self.add_error("about", "Attach it to the character whose player is to read it.")

    def writing(self) -> Writing:
        given = self.cleaned_data
        subject = self.subjects.get(given["about"], {})
        visions = {id: text for id, text in self.vision_texts().items() if text}
        audience = Audience(given["audience"])
        return Writing(given["text"], given["title"], audience, visions=visions, **subject)


def _bonds_on_offer(viewer: Viewer, named: Collection[str]) -> QuerySet[Bond]:
    """Among very many, only the writer's own, and one that its page has `named`."""
    bonds = Bond.objects.filter(character__in=viewer.characters(), active=True, undone=False)
    if len(ids := bonds.values_list("id", flat=True)) > MOST_BONDS_OFFERED:
        chosen = [id for id in ids if str(id) in named]
        bonds = bonds.filter(Q(character__player=viewer.user_id) | Q(id__in=chosen))
    return bonds.select_related("character").order_by("character__order", "order")


class CommentForm(ReadersForm):
    """It sends the audience that its page named, which a reveal meanwhile must not widen."""

    text = prose("Your comment", PROSE_LIMIT, required=True)

    def __init__(self, data: Any, viewer: Viewer, event: Event) -> None:
        super().__init__(data)
        audiences = comment_audiences(viewer, event)
        if self.is_bound:
            sent = data["audience"] if data.get("audience") in AUDIENCES else next(iter(audiences))
            named = words.comment_audience(event, Audience(sent))
            audiences.setdefault(named, readers_in_words(viewer, event, named))
            self.data = {"text": data.get("text"), "audience": named.value}
        self.offer(audiences)
        self.only_readers = next(iter(audiences.values())) if len(audiences) == 1 else ""


class AccountForm(forms.Form):
    text = prose("What happened", PROSE_LIMIT, rows=4, required=True, help_text=MARKDOWN)


class FlagForm(forms.Form):
    text = prose("What went wrong?", PROSE_LIMIT, required=True)
