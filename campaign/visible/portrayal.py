"""How characters are named and pictured for one viewer."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from campaign.store.loading import Snapshot
from campaign.visible.faces import Face, face_for, faces_of_characters
from campaign.visible.namesakes import characters_told_apart


@dataclass(frozen=True)
class Portrayal:
    snapshot: Snapshot
    is_gm: bool
    tells_apart: bool
    """Characters who share a name get longer ones."""

    def name_of(self, character_id: object, name: str) -> str:
        """What to call a character whose name is, or once was, `name`."""
        label = self._longer_names.get(str(character_id))
        is_current = label and self.snapshot.state.characters[str(character_id)].name == name
        return label if label and is_current else name

    def pronouns_of(self, character_id: UUID | None) -> str:
        character = self.snapshot.state.characters.get(str(character_id))
        is_known = character and (self.is_gm or not character.hidden)
        return self.snapshot.pronouns[str(character_id)] if is_known else ""

    def face_of(self, character_id: object, name: str) -> Face:
        """`name` gives the monogram of someone who has since been hidden or undone."""
        return self._faces.get(str(character_id)) or face_for(name)

    @cached_property
    def _longer_names(self) -> dict[str, str]:
        return characters_told_apart(self.snapshot, is_gm=self.is_gm) if self.tells_apart else {}

    @cached_property
    def _faces(self) -> dict[str, Face]:
        return faces_of_characters(self.snapshot, is_gm=self.is_gm)
