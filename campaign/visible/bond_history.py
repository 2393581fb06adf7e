"""What became of bonds, from the changes and facts of the events that one viewer may read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from django.db.models import Q

from campaign.models import ChartPoint, Event, Link
from campaign.store import strike_marks
from campaign.text.wiki_links import key_of
from campaign.visible.bonds import Person, Tie
from campaign.visible.events import SeenEvent, see_with_replies
from campaign.visible.known import KnownState
from campaign.visible.scenes import Scene, scenes_of
from campaign.visible.viewer import Viewer
from mechanics.engine.effects import net_changes
from mechanics.engine.flat_state import Change, Values
from mechanics.people import FATES, BondUse

MOST_MOMENTS = 200


class Touch(NamedTuple):
    """An event that made, changed, turned to or was written about a bond."""

    tie: Tie
    event: Event
    use: BondUse | None
    change: Change | None

    @property
    def label(self) -> str:
        if self.use:
            return self.use.label
        if self.change:
            return _label_of(self.change)
        return "Wrote" if self.event.action == Event.LETTER else "Written about"


class Moment(NamedTuple):
    label: str
    event: SeenEvent
    exchange: Scene | None
    """The scene that a letter makes with its replies."""


def moments(viewer: Viewer, ties: Sequence[Tie], most: int = MOST_MOMENTS) -> list[Moment]:
    """The story of these bonds, newest first."""
    by_event = groupby(touches(viewer, ties), lambda each: each.event.id)
    found = [next(same) for _, same in islice(by_event, most)]
    letters = [each.event for each in found if each.event.action == Event.LETTER]
    exchanges = {scene.events[0].id: scene for scene in scenes_of(viewer, letters)}
    replies = {event.id for scene in exchanges.values() for event in scene.events[1:]}
    apart = [each for each in found if each.event.id not in replies]
    seen = see_with_replies(viewer, [each.event for each in apart])
    return [
        Moment(touch.label, event, exchanges.get(event.id))
        for touch, event in zip(apart, seen, strict=True)
    ]


def touches(viewer: Viewer, ties: Sequence[Tie], since: int = 0) -> Iterator[Touch]:
    """Newest first, back to the start of game session `since`."""
    if not ties:
        return
    by_id = {each.bond.id: each for each in ties}
    uses = {use.action: use for use in viewer.rules.bond_uses}
    changed_at = defaultdict(list)
    points = ChartPoint.objects.filter(bond__in=by_id)
    for bond_id, seq in points.order_by("seq").values_list("bond", "seq"):
        changed_at[str(bond_id)].append(seq)

    def turned_to(tie: Tie, use: BondUse, event: Event) -> bool:
        made, *_, last = changed_at[tie.bond.id] * 2
        stood = made < event.seq and (tie.bond.active or event.seq < last)
        as_named = (tie.bond, tie.bond.but(name=tie.person.name))
        concerned = (use.concerns(bond, fact["data"]) for bond in as_named for fact in event.facts)
        return stood and any(concerned)

    by_owner = defaultdict(list)
    for tie in ties:
        by_owner[tie.owner.id].append(tie.bond.id)
    likely = Q(id__in=points.values("event")) | Q(bond__in=by_id) | Q(action__in=list(uses))
    events = viewer.events().filter(
        likely, character__in=by_owner, undone=False, session__gte=since
    )
    for event in events.exclude(seq__in=strike_marks.set_aside(viewer.campaign)).order_by("-seq"):
        use = uses.get(event.action)
        changes = {each["id"]: each for each in event.changes if each["kind"] == "bond"}
        # What happens to one character can change another's bond too.
        near = dict.fromkeys([*by_owner[str(event.character_id)], *changes])
        for tie in (by_id[id] for id in near if id in by_id):
            if tie.bond.id in changes:
                yield Touch(tie, event, use, changes[tie.bond.id])
            elif use and not changes and turned_to(tie, use, event):
                yield Touch(tie, event, use, None)
            elif str(event.bond_id) == tie.bond.id:
                yield Touch(tie, event, None, None)


def _label_of(change: Change) -> str:
    if change["before"] is None:
        return "Bond made"
    return "Set aside" if (change["after"] or {}).get("active") is False else "Changed"


class Past:
    """Bonds and characters as earlier game sessions left them, found by going back from now."""

    def __init__(self, known: KnownState, ties: Sequence[Tie], since: int) -> None:
        """It reaches back to the end of game session `since`."""
        later = known.viewer.events().filter(session__gt=since, undone=False)
        points = ChartPoint.objects.filter(bond__in=[each.bond.id for each in ties])
        gone = [id for id, character in known.state.characters.items() if character.left]
        returned = later.filter(action="return_to_play").values_list("character", flat=True)
        # Apart, so that each has an index to use.
        wanted = (
            later.filter(id__in=points.filter(session__gt=since).values("event")),
            later.filter(action__in=("create", "leave_play", "return_to_play")),
            later.filter(character__in=[*gone, *returned]).exclude(mark=""),
        )
        events = {
            seq: (session, changes)
            for rows in wanted
            for seq, session, changes in rows.values_list("seq", "session", "changes")
        }
        aside, by_id = strike_marks.set_aside(known.viewer.campaign), defaultdict(list)
        for seq, (session, changes) in sorted(events.items(), reverse=True):
            for change in changes:
                by_id[change["id"]].append(_Dated(session, change, seq in aside))
        self._changes = {id: list(_without_cancelled(own)) for id, own in by_id.items()}
        self._fates, self._now = _fates(known.viewer), known.state.table.session

    def fate_after(self, session: int, person: Person) -> str:
        """A person's fate after that game session. Their page has today's, and events the past."""
        if session >= self._now or (person.fate and person.fate_session <= session):
            return person.fate
        return next((fate for when, fate in self._fates[person.id] if when <= session), "")

    def after(self, session: int, id: str) -> Values | None:
        """The values of a bond or character that then differed, or None if it was yet to be."""
        values: Values = {}
        for when, change, _ in self._changes.get(id, ()):
            if when > session:
                if change["before"] is None:
                    return None
                values |= change["before"]
        return values


class _Dated(NamedTuple):
    session: int
    change: Change
    set_aside: bool


def _without_cancelled(newest_first: Sequence[_Dated]) -> Iterator[_Dated]:
    """A mistake that was put right before anything else changed is on no map."""
    for set_aside, group in groupby(newest_first, lambda each: each.set_aside):
        run = list(group)
        net = net_changes([each.change for each in reversed(run)]) if set_aside else None
        if net is None or any(each["before"] != each["after"] for each in net):
            yield from run


def _fates(viewer: Viewer) -> dict[str, list[tuple[int, str]]]:
    """By page, each fate that was marked and its game session, newest first."""
    marked = viewer.events().filter(action=Event.MARK_FATE).values("id")
    links = Link.objects.filter(in_event__in=marked, page__isnull=False)
    columns = ("in_event__seq", "in_event__session", "in_event__facts", "key", "page")
    fate_of = {telling.key: fate for fate, telling in FATES.items()}
    by_seq = {
        seq: (str(page), session, fate_of[fact["key"]])
        # The oldest link is to the page that was marked. Any others have taken its name since.
        for seq, session, facts, key, page in links.order_by("-id").values_list(*columns)
        for fact in facts
        if fact["key"] in fate_of and key == key_of(fact["data"]["person"])
    }
    found = defaultdict(list)
    for _, (page, session, fate) in sorted(by_seq.items(), reverse=True):
        found[page].append((session, fate))
    return found
