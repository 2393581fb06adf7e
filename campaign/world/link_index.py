"""Keeping `Link` rows true to the texts, and to the names of pages and characters."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Q

from campaign.models import (
    Adventure,
    Campaign,
    Character,
    Clue,
    Disorder,
    Event,
    Link,
    Page,
    PageName,
    PlannedScene,
    Vision,
    bulk,
)
from campaign.models.visions import Subject
from campaign.text.wiki_links import key_of, keys_in
from campaign.world.disguised_links import Authors, authors_of_disguised

_AT_ONCE = 500
"""How many values one query is given."""

# A reader is led to the first page that they may see, so a link needs few rows for the pages that
# have the same readers. Chosen players differ from page to page.
_MOST_ALIKE = 2
_MOST_FOR_CHOSEN_PLAYERS = 10
_MOST_OF_ONE_KEEPER = 20

T = TypeVar("T")
Prepared = Adventure | PlannedScene | Clue
Source = Event | Page | Character | Campaign | Disorder | Prepared | Vision


class Target(NamedTuple):
    page_id: UUID | None = None
    character_id: UUID | None = None


class _Written(NamedTuple):
    source: UUID
    in_event_id: UUID | None
    in_gm_part: bool
    key: str


class _Circle(NamedTuple):
    """What decides who may read a page. All are None for a row that points at no page."""

    keeper: int | None
    audience: str | None
    deleted: bool | None


class _Meanings:
    """What one link may mean, in order. Hidden pages never crowd out one that others can read."""

    def __init__(self) -> None:
        self.targets: dict[Target, None] = {}
        self._alike: Counter[_Circle] = Counter()
        self._kept: Counter[int | None] = Counter()

    def add(self, target: Target, circle: _Circle) -> None:
        self.targets[target] = None
        if target.page_id:
            self._alike[circle] += 1
            self._kept[circle.keeper] += 1

    def admit(self, target: Target, circle: _Circle) -> bool:
        is_chosen = circle.audience == Page.Audience.CHOSEN and not circle.deleted
        most = _MOST_FOR_CHOSEN_PLAYERS if is_chosen else _MOST_ALIKE
        is_full = self._alike[circle] >= most or self._kept[circle.keeper] >= _MOST_OF_ONE_KEEPER
        if (target.page_id and is_full) or target in self.targets:
            return False
        self.add(target, circle)
        return True


_NO_CIRCLE = _Circle(None, None, None)
_CIRCLE = tuple(f"page__{name}" for name in _Circle._fields)
_NOWHERE = Target()
_WRITTEN = ("source", "in_event", "in_gm_part", "key")


def record(campaign: Campaign, sources: Sequence[Source], *, copied: bool = False) -> None:
    """Index the links of saved texts. A link that was there before keeps what it pointed at.

    In `copied` texts, nothing says whether a link is older than a player's page of its name.
    """
    written = dict.fromkeys(each for source in sources for each in _written_in(source))
    standing, moved = _drop_all_but(written, sources)
    new = [each for each in written if each not in standing]
    bearers = _bearers(campaign, {each.key for each in new})
    secret = set(bearers) if copied else _shared_with_a_secret(campaign, bearers)
    pairs: list[tuple[_Written, Target]] = []
    contested: list[tuple[_Written, Target]] = []
    for link in new:
        may_be_a_guess = link.key in secret or len(moved.get(link, ())) > 1
        into = contested if may_be_a_guess else pairs
        into += [(link, target) for target in moved.get(link, bearers[link.key])]
    circles = _circles({to.page_id for _, to in contested if to.page_id})
    pairs += _without_guesses(campaign, contested, circles)
    linked = {link for link, _ in pairs}
    _add(campaign, [*pairs, *((link, _NOWHERE) for link in new if link not in linked)])


def _drop_all_but(
    written: Collection[_Written], sources: Sequence[Source]
) -> tuple[set[_Written], dict[_Written, list[Target]]]:
    """Gives the links that stay, and where those that may be in the text's other part led."""
    standing, moved, gone = set(), defaultdict(list), []
    for ids in _in_batches([source.id for source in sources]):
        rows = Link.objects.filter(source__in=ids).order_by("id")
        for id, page, character, *values in rows.values_list("id", "page", "character", *_WRITTEN):
            if (link := _Written._make(values)) in written:
                standing.add(link)
                continue
            gone.append(id)
            if page or character:
                moved[link._replace(in_gm_part=not link.in_gm_part)].append(Target(page, character))
    for batch in _in_batches(gone):
        Link.objects.filter(id__in=batch).delete()
    return standing, moved


def _shared_with_a_secret(campaign: Campaign, bearers: Mapping[str, list[Target]]) -> set[str]:
    """The keys that several things bear, of which the GM keeps one from some player."""
    shared = {key: each for key, each in bearers.items() if len(each) > 1}
    if not shared:
        return set()
    pages = campaign.pages.filter(keeper=None).exclude(audience=Page.Audience.EVERYONE)
    npcs = campaign.characters.filter(npc=True, hidden=True)
    secrets = {Target(id) for id in pages.values_list("id", flat=True)}
    secrets |= {Target(None, id) for id in npcs.values_list("id", flat=True)}
    return {key for key, each in shared.items() if secrets.intersection(each)}


def record_new(campaign: Campaign, events: Iterable[Event]) -> None:
    """Index new events' links, with no query for the many events that have none."""
    record(campaign, [event for event in events if "[[" in event.text])


def offer(campaign: Campaign, names: Iterable[tuple[str, Target]], *, by_gm: bool = False) -> None:
    """Links that were written with these keys may now mean these targets too."""
    offered = defaultdict(list)
    for key, target in names:
        offered[key].append(target)
    for keys in _in_batches(list(offered)):
        rows = Link.objects.filter(campaign=campaign, key__in=keys)
        meant: dict[_Written, _Meanings] = defaultdict(_Meanings)
        to_nowhere = {}
        for id, *row in rows.values_list("id", *_WRITTEN, "page", "character", *_CIRCLE):
            link, target = _Written._make(row[:4]), Target._make(row[4:6])
            meant[link].add(target, _Circle._make(row[6:]))
            if target == _NOWHERE:
                to_nowhere[link] = id
        pairs = [(link, each) for link in meant for each in offered[link.key]]
        circles = _circles({each.page_id for _, each in pairs if each.page_id})
        admitted = [
            (link, to)
            for link, to in (pairs if by_gm else _without_guesses(campaign, pairs, circles))
            if meant[link].admit(to, circles[to.page_id])
        ]
        for ids in _in_batches([to_nowhere[link] for link, _ in admitted if link in to_nowhere]):
            Link.objects.filter(id__in=ids).delete()
        _add(campaign, admitted)


def _without_guesses(
    campaign: Campaign,
    pairs: Sequence[tuple[_Written, Target]],
    circles: Mapping[UUID | None, _Circle],
) -> Iterator[tuple[_Written, Target]]:
    """Drop a target that a player named from others' disguised links, so a guess shows nothing."""
    if not pairs:
        return
    played = Character.objects.filter(campaign=campaign, npc=False).values_list("id", "player")
    namers = {Target(None, id): player for id, player in played}
    namers |= {Target(id): circle.keeper for id, circle in circles.items() if circle.keeper}
    authors: Authors = {}
    for ids in _in_batches(list({link.source for link, to in pairs if to in namers})):
        authors |= authors_of_disguised(campaign, ids)
    for link, to in pairs:
        place = (link.source, link.in_gm_part, link.key)
        is_at_risk = to in namers and place in authors
        if not is_at_risk or (authors[place] and authors[place] == namers[to]):
            yield link, to


def offer_again(page: Page) -> None:
    """Work out again where links to this page's names may lead, once its readers have changed."""
    keys = set(page.names.values_list("key", flat=True))
    bearers = _bearers(page.campaign, keys)
    offer(page.campaign, ((key, target) for key in keys for target in bearers[key]))


def name_characters(campaign: Campaign, names: Mapping[str, str], *, by_gm: bool) -> None:
    """Index the names of new or renamed characters, given by id."""
    if names:
        bearers = ((key_of(name), Target(None, UUID(id))) for id, name in names.items())
        offer(campaign, bearers, by_gm=by_gm)
        with_links = Character.objects.filter(id__in=names, biography__contains="[[")
        record(campaign, list(with_links))


def point_at(page: Page, words: Event | Vision) -> None:
    """Fix a link that the site writes on this page, whatever else has its name."""
    link = _Written(words.id, _event_id(words), in_gm_part=False, key=key_of(page.name))
    _add(page.campaign, [(link, Target(page.id))])


def carry_over(scene: Prepared | Subject | Vision, made_of_it: Prepared | Subject | Vision) -> None:
    """Its links lead where the scene's did, though a page may have been renamed since."""
    meant = defaultdict(list)
    rows = Link.objects.filter(source=scene.id).order_by("id")
    for key, page, character in rows.values_list("key", "page", "character"):
        meant[key].append(Target(page, character))
    written = _written_in(made_of_it)
    _add(scene.campaign, ((link, target) for link in written for target in meant[link.key]))


def take_over(double: Page, someone: Page | Character) -> None:
    """Links that come with a merged page's text lead where they did. Call it before `record`."""
    own = set(Link.objects.filter(source=someone.id).values_list("in_gm_part", "key"))
    meant = defaultdict(list)
    for row in Link.objects.filter(source=double.id).order_by("id"):
        meant[row.key].append(row)
    pairs = (
        (link, Target(row.page_id, row.character_id))
        for link in _written_in(someone)
        if (link.in_gm_part, link.key) not in own
        for row in meant[link.key]
        if link.in_gm_part or not row.in_gm_part
    )
    _add(double.campaign, dict.fromkeys(pairs))


def carry_across(
    original: Prepared | Page, twin: Prepared | Page, pages: Mapping[UUID, UUID]
) -> None:
    """Copy a text's links to its twin in another campaign. `pages` gives each copy's id."""
    rows = Link.objects.filter(source=original.id, page__in=pages).order_by("-id")
    meant = {key: Target(pages[page]) for key, page in rows.values_list("key", "page")}
    Link.objects.filter(source=twin.id, key__in=meant).delete()
    _add(
        twin.campaign, ((link, meant[link.key]) for link in _written_in(twin) if link.key in meant)
    )
    record(twin.campaign, [twin])


def forget_guesses(secret: Page | Character) -> None:
    """When a page or an NPC that only the GM knows of is renamed.

    A player who had happened on its old name would otherwise learn, once it is shown, that this
    was its name.
    """
    kept = Page.objects.filter(campaign=secret.campaign_id).exclude(keeper=None)
    played = Character.objects.filter(campaign=secret.campaign_id, npc=False)
    theirs = Q(source__in=kept.values("id")) | Q(source__in=played.values("id"))
    by_players = Q(in_event__by_gm=False) | (theirs & Q(in_gm_part=False))
    target = "page" if isinstance(secret, Page) else "character"
    Link.objects.filter(by_players, **{target: secret}).update(**{target: None})


def forget(page: Page) -> None:
    """Drop the links to a page, before it is erased."""
    forget_text(page)
    Link.objects.filter(page=page).update(page=None)


def forget_text(source: Source) -> None:
    Link.objects.filter(source=source.id).delete()


def _written_in(source: Source) -> Iterator[_Written]:
    match source:
        case Event() | Vision():
            shared, for_the_gm = source.text, ""
        case Page():
            shared, for_the_gm = source.text, source.gm_text
        case Character():
            shared, for_the_gm = source.biography, source.gm_notes
        case Campaign():
            shared, for_the_gm = source.pitch, ""
        case Adventure():
            shared, for_the_gm = "", source.notes
        case Disorder():
            shared, for_the_gm = "", source.trigger
        case Clue():
            shared, for_the_gm = "", source.text
        case PlannedScene():
            shared, for_the_gm = "", f"{source.text}\n\n{source.notes}"
    event_id = _event_id(source)
    for in_gm_part, text in ((False, shared), (True, for_the_gm)):
        yield from (_Written(source.id, event_id, in_gm_part, key) for key in keys_in(text))
    if isinstance(source, Event) and source.action == Event.MARK_FATE:
        # Its sentence names the person, which puts it on their page as a link would.
        names = (fact["data"]["person"] for fact in source.facts if "person" in fact["data"])
        yield from (_Written(source.id, event_id, False, key_of(name)) for name in names)


def _event_id(source: Source) -> UUID | None:
    return source.id if isinstance(source, Event) else None


def _bearers(campaign: Campaign, keys: Collection[str]) -> dict[str, list[Target]]:
    """Likeliest first: a character, a page's own name, and then its other names."""
    bearers: dict[str, list[Target]] = defaultdict(list)
    if keys:
        characters = Character.objects.filter(campaign=campaign, undone=False)
        for id, name in characters.order_by("hidden", "order").values_list("id", "name"):
            bearers[key_of(name)].append(Target(character_id=id))
    meant: dict[str, _Meanings] = defaultdict(_Meanings)
    for batch in _in_batches(list(keys)):
        names = PageName.objects.filter(campaign=campaign, key__in=batch).order_by("-is_main", "id")
        for key, id, *circle in names.values_list("key", "page", *_CIRCLE):
            if meant[key].admit(Target(id), _Circle._make(circle)):
                bearers[key].append(Target(id))
    return bearers


def _circles(page_ids: Collection[UUID]) -> dict[UUID | None, _Circle]:
    circles: dict[UUID | None, _Circle] = {None: _NO_CIRCLE}
    for batch in _in_batches(list(page_ids)):
        rows = Page.objects.filter(id__in=batch).values_list("id", *_Circle._fields)
        circles |= {id: _Circle._make(circle) for id, *circle in rows}
    return circles


def _add(campaign: Campaign, links: Iterable[tuple[_Written, Target]]) -> None:
    rows = (Link(campaign_id=campaign.id, **link._asdict(), **to._asdict()) for link, to in links)
    bulk.Insert(Link, rows).run()


def _in_batches(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + _AT_ONCE] for start in range(0, len(values), _AT_ONCE))
