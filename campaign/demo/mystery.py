"""A short scenario, pasted and begun, so that the demo has clues in its players' hands."""

from collections.abc import Sequence

from campaign.demo.covers import cover
from campaign.models import Page
from campaign.play import clues, page_pictures, pages, staging
from campaign.play.scenarios import add_adventure
from campaign.text import scenarios
from campaign.visible.known import known_to
from campaign.visible.lines import reader_for
from campaign.visible.viewer import Viewer
from mechanics.lines.finding import checks_in

_SCENARIO = """\
# The Lodger

## Background

Mrs. Quill's lodger died in the winter. She still hears him on the stairs, and still takes his rent.

## The Parlour

> The clock has been stopped. Mrs. Quill pours one cup more than there are people.

She will talk about anything but the top floor.

Clue: The lodger's rent is left on the hall table every Friday.

Clue: The coins are always wet.

## The Top Floor

> The bed has been slept in. The window is painted shut.

The hollow in the mattress is slowly filling out. It costs 0/1d4 SAN to watch.

Clue: His boots are gone, and his coat is not.

## The Canal

> Footprints climb the steps from the water. None go down.

Clue: The coins are always wet.

Clue: A man was pulled from the lock in January, and never named.

## Friday

> A key turns in the front door, and someone wipes his feet.

He is polite, and does not know. Meeting his eye costs 1/1d6 SAN.

Clue: A man was pulled from the lock in January, and never named.

## Handout: From the Evening Post

**Man found at the lock.** The keeper of the Old Cut, opening the upper gate on Monday, found it \
fouled by the body of a man of about fifty. He wore no coat.

In his pocket were four shillings, done up in paper. Nobody has come forward.
"""


def begin_a_mystery(gms: Sequence[Viewer]) -> None:
    """It goes to the last campaign whose game can read its checks."""
    gm = next(each for each in reversed(gms) if checks_in(reader_for(known_to(each)), _SCENARIO))
    title, sections = scenarios.read(_SCENARIO)
    adventure = add_adventure(gm, title, sections, scenarios.people_in(_SCENARIO))
    parlour = adventure.scenes.all()[0]
    staging.fire(gm, parlour, ask=False)
    for_all, for_one = parlour.clues.all()
    clues.hand_out(gm, for_all, None, parlour)
    finder = gm.characters().filter(npc=False, left=None).first()
    clues.hand_out(gm, for_one, finder, parlour)
    cutting = gm.campaign.pages.get(name="From the Evening Post")
    pages.edit(gm, cutting, {"style": Page.Style.CUTTING})
    page_pictures.add(gm, cutting, [cover("The lock", gm.rules.look.accent)])
    page_pictures.add(gm, cutting, [cover("The body", gm.rules.look.accent)], gm_only=True)
