"""The Digest's list of who at home has a reason to write, and of letters on their way."""

from typing import NamedTuple

from campaign.visible.bond_strains import Strain, strained_bonds
from campaign.visible.bonds import Tie
from campaign.visible.events import SeenEvent, see
from campaign.visible.known import KnownState
from campaign.visible.letters import Unsent, unsent
from campaign.web.shared.drawing.letter_prompts import prompts_for

_CAUSES_SHOWN = 3


class Writer(NamedTuple):
    tie: Tie
    strain: str
    causes: list[SeenEvent]
    prompt: str


class FromHome(NamedTuple):
    writers: list[Writer]
    unsent: list[Unsent]


def from_home(known: KnownState) -> FromHome:
    gm, waiting = known.viewer, unsent(known)
    written = {str(each.letter.bond_id) for each in waiting}
    strained = [each for each in strained_bonds(known) if each.tie.bond.id not in written]
    writers, listed = [], set()
    for tie, strain, causes in strained:
        # Most bonds are untended most of the time, so a character has one of those at most.
        if strain is not Strain.UNTENDED or tie.owner.id not in listed:
            listed.add(tie.owner.id)
            seen = [see(gm, each) for each in causes[:_CAUSES_SHOWN]]
            prompt = prompts_for(tie, strain, gm.campaign.session)[0]
            writers.append(Writer(tie, strain.value, seen, prompt))
    return FromHome(writers, waiting)
