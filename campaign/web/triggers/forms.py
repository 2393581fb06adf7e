from campaign.models.characters import TRIGGER_LIMIT
from campaign.web.shared.forms.edit_forms import EditForm
from campaign.web.shared.forms.inputs import prose


class TriggerForm(EditForm):
    trigger = prose(
        "What sets it off",
        TRIGGER_LIMIT,
        rows=2,
        help_text="Words and links, with commas between: deep water, eels, [[The Old Mill]].",
    )
