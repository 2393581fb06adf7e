from campaign.models import Character
from campaign.visible.viewer import Viewer


def gear_of(viewer: Viewer, character: Character) -> str:
    """A character's gear and notes are for their player and the GM."""
    return character.gear if viewer.controls(character.player_id) else ""
