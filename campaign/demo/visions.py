"""One demo campaign uses visions: it has one that is revealed, and one that waits in the plan."""

from campaign.play import visions, words
from campaign.visible import seers
from campaign.visible.viewer import Viewer

_ROAD = "The road home is empty, and the rain has stopped."
_ROAD_AS_SEEN = "The rain has stopped. Someone walks behind you all the way home, in step."
_ARRIVAL_AS_SEEN = "It is late when you arrive. A light is on, and someone at the window waves."


def mislead(gm: Viewer) -> None:
    visions.switch(gm, in_use=True)
    worst_off = seers.seers(gm)[0].id
    visions.reveal(gm, words.write(gm, words.Writing(_ROAD, visions={worst_off: _ROAD_AS_SEEN})))
    scene = gm.campaign.planned_scenes.get(title="Nobody comes")
    visions.write(gm, scene, {worst_off: _ARRIVAL_AS_SEEN})
