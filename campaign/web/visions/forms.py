from typing import Any

from campaign.models.visions import Subject
from campaign.visible.viewer import Viewer
from campaign.web.shared.forms.edit_forms import RememberingForm
from campaign.web.shared.forms.vision_fields import VisionFields


class VisionsForm(RememberingForm, VisionFields):
    def __init__(self, data: Any, gm: Viewer, subject: Subject) -> None:
        super().__init__(data)
        rows = list(subject.visions.all())
        present = {str(each.character_id): each.text for each in rows}
        self.add_vision_fields(gm, present, new=not any(each.revealed for each in rows))
        self.remember({id: present.get(id, "") for id in self.offered + self.others})

    def vision_texts(self) -> dict[str, str]:
        """A box that the sender's page did not have is left alone."""
        texts = super().vision_texts()
        return {id: texts[id] for id in texts if id in self.data}
