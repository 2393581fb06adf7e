"""A character's own page, and the page of one of their bonds."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Bond, Character, Disorder
from campaign.text.paths import path_to
from campaign.visible.audiences import DECIDE_THE_READERS
from campaign.visible.bond_history import Moment, moments
from campaign.visible.bonds import Tie, tie_of
from campaign.visible.characters import SeenCharacter, SeenDisorder, see_character
from campaign.visible.gear import gear_of
from campaign.visible.known import KnownState
from campaign.visible.links import biography_to_edit
from campaign.visible.triggers import written_for
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing import charts, offers
from campaign.web.shared.drawing.agenda import Due, coming
from campaign.web.shared.drawing.matches import Matches, matches
from campaign.web.shared.drawing.offers import Offer
from campaign.web.shared.drawing.to_do import ToDo, to_do_for
from campaign.web.sheet.controls import Controls, controls
from mechanics.actions import Kind

_HAVE_THEIR_OWN_PLACE = (
    *("add_bond", "edit_bond", "add_disorder", "edit_disorder", "cancel_prompt"),
    *("set_skill", "remove_skill", "set_counter", "remove_counter"),
)


@dataclass(frozen=True)
class SeenSheet:
    character: SeenCharacter
    biography: str
    gm_notes: str
    gear: str
    controls: Controls
    disorder_word: str
    disorders: list[tuple[SeenDisorder, str]]
    """Each with the link to its cause, where that may be read."""
    triggers: dict[str, str]
    to_do: ToDo
    coming: list[Due]
    actions: list[Offer]
    edits: list[Offer]
    ties: list[Tie]
    may_edit_bonds: bool


def sheet(known: KnownState, row: Character) -> SeenSheet:
    viewer, view = known.viewer, known.view.of(str(row.id))
    character = see_character(known, view)
    causes = _causes(viewer, row) if character.disorders else {}
    to_do = to_do_for(known, view)._replace(prompts=offers.ways_to_answer(known, view))
    buttons = controls(known, view)
    listed = {offer.key for offer in to_do.activities} | buttons.keys
    edits = [offer for offer in offers.startable(known, view, Kind.EDIT) if not offer.reason]
    return SeenSheet(
        character=character,
        # Its player is offered each missing page, by the name in the link.
        biography=biography_to_edit(viewer, row) if character.mine else row.biography,
        gm_notes=row.gm_notes if viewer.is_gm else "",
        gear=gear_of(viewer, row),
        controls=buttons,
        disorder_word=view.ruleset.disorder_word,
        disorders=[(each, causes.get(each.id, "")) for each in character.disorders],
        triggers=written_for(viewer, row.id) if character.disorders else {},
        to_do=to_do,
        coming=coming(known, character.id),
        actions=[
            offer
            for offer in offers.startable(known, view, Kind.PLAY)
            if offer.key not in listed and not character.left
        ],
        edits=[offer for offer in edits if offer.key not in _HAVE_THEIR_OWN_PLACE],
        ties=[tie_of(known, row.id, bond.id) for bond in view.bonds],
        may_edit_bonds=any(offer.key in ("add_bond", "edit_bond") for offer in edits),
    )


@dataclass(frozen=True)
class BondStory:
    tie: Tie
    matches: Matches | None
    """For whoever can link it."""
    chart: charts.Chart | None
    moments: list[Moment]


def bond_story(known: KnownState, character: Character, bond: Bond) -> BondStory:
    viewer, tie = known.viewer, tie_of(known, character.id, bond.id)
    return BondStory(
        tie,
        matches(known, tie) if viewer.controls(character.player_id) else None,
        charts.chart(viewer, character, bond),
        moments(viewer, [tie]),
    )


def _causes(viewer: Viewer, row: Character) -> dict[str, str]:
    return {
        str(each.id): path_to("event", viewer.campaign.id, each.caused_by_id)
        for each in _with_causes(row.id)
        if viewer.may_read(each.caused_by, row.player_id)
    }


def _with_causes(character: UUID) -> QuerySet[Disorder]:
    caused = Disorder.objects.filter(character=character, active=True, undone=False)
    readers = (f"caused_by__{name}" for name in DECIDE_THE_READERS)
    return caused.select_related("caused_by").only("id", *readers)
