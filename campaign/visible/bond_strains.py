"""The bonds that have a reason to write, by what was lately done to them. GM only."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from campaign.models import Event
from campaign.visible.bond_history import Touch, touches
from campaign.visible.bonds import Tie, ties
from campaign.visible.known import KnownState
from mechanics.people import Treatment

RECENT_SESSIONS = 2
"""Game sessions, with their downtimes. A bond untouched for this many is untended."""


class Strain(Enum):
    """The most pressing first."""

    BROKEN = "Broken"
    BLAMED = "Blamed"
    WORN_THIN = "Leaned on again and again"
    LEANED_ON = "Leaned on"
    WEAKENED = "Weakened"
    UNTENDED = "Left untended"


class Strained(NamedTuple):
    tie: Tie
    strain: Strain
    causes: list[Event]
    """Newest first. An untended bond has none."""


def strained_bonds(known: KnownState) -> list[Strained]:
    """The most pressing first. A letter, or time spent on the bond, settles what came before it."""
    viewer, table = known.viewer, known.state.table
    viewer.require_gm()
    writers = [tie for tie in ties(known) if _may_write(known, tie)]
    finished = table.session - (0 if known.view.in_downtime else 1)
    recent = defaultdict(list)
    for touch in touches(viewer, writers, since=finished - RECENT_SESSIONS + 1):
        recent[touch.tie.bond.id].append(touch)
    found = [each for tie in writers if (each := _strained(tie, recent[tie.bond.id]))]
    return sorted(found, key=lambda each: list(Strain).index(each.strain))


def _may_write(known: KnownState, tie: Tie) -> bool:
    """The GM does not speak for another player's character, nor, unasked, for the dead."""
    owner = known.state.characters[tie.owner.id]
    other = known.state.characters.get(tie.person.id)
    in_the_party = not (owner.npc or owner.hidden or owner.left or owner.away)
    return in_the_party and not tie.person.fate and (other is None or other.npc)


def _strained(tie: Tie, recent: Sequence[Touch]) -> Strained | None:
    if not recent:
        return Strained(tie, Strain.UNTENDED, []) if _stands(tie) else None
    harms = list(filter(_harms, takewhile(lambda each: not _settles(each), recent)))
    if not harms:
        return None
    treatments = [each.use.treatment for each in harms if each.use]
    if not _stands(tie):
        strain = Strain.BROKEN
    elif Treatment.BLAMED in treatments:
        strain = Strain.BLAMED
    elif leanings := treatments.count(Treatment.LEANED_ON):
        strain = Strain.WORN_THIN if leanings > 1 else Strain.LEANED_ON
    else:
        strain = Strain.WEAKENED
    return Strained(tie, strain, [each.event for each in harms])


def _stands(tie: Tie) -> bool:
    return tie.bond.active and tie.bond.strength != 0


def _harms(touch: Touch) -> bool:
    return _gain(touch) < 0 or bool(touch.use and touch.use.treatment is not Treatment.TENDED)


def _settles(touch: Touch) -> bool:
    tended = touch.use and touch.use.treatment is Treatment.TENDED
    with_them = touch.event.action in (Event.LETTER, Event.SOMETHING_ELSE)
    return not _harms(touch) and bool(tended or with_them or _gain(touch) > 0)


def _gain(touch: Touch) -> int:
    """A correction by hand is nothing that happened between them."""
    if not touch.change or touch.event.kind == Event.Kind.EDIT:
        return 0
    sides = (touch.change["before"], touch.change["after"])
    old, new = ((side or {}).get("strength") for side in sides)
    return 0 if old is None or new is None else int(new - old)
