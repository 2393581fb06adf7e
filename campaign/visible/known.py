"""The part of a campaign's state that one viewer knows of."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from campaign.models import Event
from campaign.store.loading import PlayedBy, Snapshot
from campaign.store.snapshots import once_a_snapshot, snapshots_of
from campaign.visible.namesakes import characters_told_apart
from campaign.visible.viewer import Viewer
from mechanics.drawing import Figure
from mechanics.engine.performing import lapse_test
from mechanics.state import Audience, Bond, Character, Disorder, Prompt, State, Table
from mechanics.view import AnyView, View


@dataclass(frozen=True)
class KnownState:
    """The state behind visible objects. It still holds hidden scores, so no template gets one."""

    viewer: Viewer
    snapshot: Snapshot
    view: AnyView
    """The table's view, which is no one character's."""

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def characters(self) -> list[AnyView]:
        return [self.view.of(id) for id in self.state.characters]

    def played_by(self, view: AnyView) -> PlayedBy:
        return self.snapshot.played_by(view.character.id)

    def pronouns(self, view: AnyView) -> str:
        return self.snapshot.pronouns[view.character.id]

    def controls(self, view: AnyView) -> bool:
        return self.viewer.controls(self.played_by(view).user_id)

    def plays(self, view: AnyView) -> bool:
        return self.played_by(view).user_id == self.viewer.user_id

    def note_audience(self, view: AnyView, part_id: object) -> Audience:
        """The audience of the note that the viewer sees on this bond or disorder."""
        parts: list[Bond | Disorder] = [*view.bonds, *view.disorders] if view.character_id else []
        found = (part for part in parts if part.id == part_id)
        return next(map(self.snapshot.note_audience, found), Audience.EVERYONE)

    def readable(self, events: Iterable[Event]) -> list[Event]:
        played_by = self.snapshot.played_by
        return [e for e in events if self.viewer.may_read(e, played_by(e.character_id).user_id)]


def known_to(viewer: Viewer) -> KnownState:
    return known_to_each([viewer])[0]


def known_to_each(viewers: Sequence[Viewer]) -> list[KnownState]:
    snapshots = snapshots_of([viewer.campaign for viewer in viewers])
    return [known_from(viewer, snapshots[viewer.campaign.id]) for viewer in viewers]


def known_from(viewer: Viewer, snapshot: Snapshot) -> KnownState:
    state = _state_known(snapshot, viewer.is_gm, viewer.user_id, viewer.tells_apart)
    return KnownState(viewer, snapshot, View(state, actor=viewer.actor))


@once_a_snapshot
def _state_known(snapshot: Snapshot, is_gm: bool, user_id: int, tells_apart: bool) -> State:
    state = _without_lapsed_requests(snapshot.state)
    if not is_gm:
        characters = {
            id: _as_known(snapshot, character, snapshot.played_by(id).user_id == user_id)
            for id, character in state.characters.items()
            if not character.hidden
        }
        state = replace(state, characters=characters, table=_without_secrets(state.table))
    if tells_apart and (labels := characters_told_apart(snapshot, is_gm=is_gm)):
        renamed = {id: state.characters[id].but(name=label) for id, label in labels.items()}
        state = replace(state, characters={**state.characters, **renamed})
    return state


def standpoint(viewer: Viewer, snapshot: Snapshot) -> Hashable:
    """All that `known_from` takes from the viewer: members with the same one know the same."""
    in_on_a_secret = [
        id
        for id, character in snapshot.state.characters.items()
        if snapshot.played_by(id).user_id == viewer.user_id
        and _as_known(snapshot, character, own=True) != _as_known(snapshot, character, own=False)
    ]
    return viewer.is_gm, viewer.tells_apart, *in_on_a_secret


def figures(view: AnyView) -> tuple[Figure, ...]:
    drawn = view.ruleset.draw(view) if view.character_id else view.ruleset.draw_party(view)
    return tuple(figure for figure in drawn if figure.open or not view.veiled)


def looks_different(viewer: Viewer, before: Snapshot, after: Snapshot) -> bool:
    then, now = known_from(viewer, before), known_from(viewer, after)
    if then.state == now.state and before.players == after.players:
        return False
    return _appearance(then) != _appearance(now)


def _appearance(known: KnownState) -> list[object]:
    """Equal for two states just when the viewer's pages could not tell them apart."""
    return [
        known.state.table.model_dump(exclude={"options"}),
        known.view.known_options,
        [known.played_by(view) for view in known.characters],
        *(
            (figures(view), view.character.model_dump(exclude={"sheet"}))
            for view in known.characters
        ),
    ]


def _without_lapsed_requests(state: State) -> State:
    """Ruling a threat out writes no event, so a request for it is stored until the next action."""
    for character in state.characters.values() if state.ruled_out else ():
        lapsed = lapse_test(state, character.id)
        live = tuple(each for each in character.prompts if not (each.requested and lapsed(each)))
        if live != character.prompts:
            state = state.with_character(character.but(prompts=live))
    return state


def _without_secrets(table: Table) -> Table:
    return table.but(
        progress_clocks=tuple(each for each in table.progress_clocks if not each.secret),
        reminders=tuple(each for each in table.reminders if not each.secret),
    )


def _as_known(snapshot: Snapshot, character: Character, own: bool) -> Character:
    actions = snapshot.state.ruleset.actions

    def is_known(prompt: Prompt) -> bool:
        if prompt.audience is Audience.EVERYONE:
            return True
        for_the_player = prompt.requested or actions[prompt.action].player_answers
        return own and (prompt.audience is Audience.PLAYER or for_the_player)

    def as_read(part: Bond | Disorder) -> Bond | Disorder:
        audience = snapshot.note_audience(part)
        may_read = audience is Audience.EVERYONE or (own and audience is Audience.PLAYER)
        return part if may_read else part.but(note="")

    return character.but(
        prompts=tuple(filter(is_known, character.prompts)),
        bonds=tuple(map(as_read, character.bonds)),
        disorders=tuple(map(as_read, character.disorders)),
    )
