"""A disorder's trigger. Like the GM's other notes, it is outside the rules and outside undo."""

from campaign.models import Disorder
from campaign.play.adventures import preparing
from campaign.play.edits import Opened, changes_to
from campaign.visible.viewer import Viewer
from campaign.world import link_index


def write(gm: Viewer, disorder: Disorder, trigger: str, opened: Opened | None = None) -> None:
    with preparing(gm) as campaign:
        disorder.refresh_from_db()
        if changes := changes_to(disorder, {"trigger": trigger}, opened):
            disorder.trigger = changes["trigger"]
            disorder.save(update_fields=["trigger"])
            link_index.record(campaign, [disorder])


def note_that_it_came_up(gm: Viewer, disorder: Disorder) -> None:
    with preparing(gm) as campaign:
        disorder.came_up_in = campaign.session
        disorder.save(update_fields=["came_up_in"])
