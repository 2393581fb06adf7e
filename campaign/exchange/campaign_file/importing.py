"""Making an independent copy of a campaign from its file.

The copy is saved in short transactions, so that play elsewhere goes on. Until the last of them it
has no members, which hides it from everyone, and a `last_seq` of 0, which marks it as unfinished.
Its `revision` says which import is making it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache, partial
from io import SEEK_END
from typing import IO, Any, TypeVar
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from campaign.exchange import limits
from campaign.exchange.campaign_file import schema, streams
from campaign.exchange.campaign_file.accounts import is_for_an_earlier_player
from campaign.exchange.campaign_file.audit import Audit, Damaged, checking
from campaign.exchange.campaign_file.ids import other_link_sources, with_ids
from campaign.exchange.campaign_file.pictures import decoded, import_picture
from campaign.exchange.campaign_file.values import Values
from campaign.exchange.campaign_file.visions import import_visions
from campaign.exchange.campaign_file.world_import import Texts, WorldImport
from campaign.models import (
    Adventure,
    Bond,
    Campaign,
    Character,
    Clue,
    Disorder,
    Event,
    Membership,
    PlannedScene,
    Prompt,
    RulesVersion,
    SafetyNote,
    Submission,
    TimedLetter,
    User,
    bulk,
)
from campaign.play import inbox
from campaign.play.access import refuse_guest
from campaign.play.keys import KeyReused
from campaign.serving import long_work
from campaign.store import allowances, erasing, indexes, scene_links, search_blocks, tones
from campaign.visible.characters import see_character, see_readings
from campaign.visible.known import figures, known_to
from campaign.visible.viewer import Viewer, viewer_of
from campaign.web.shared.drawing import offers
from campaign.web.shared.drawing.agenda import coming
from mechanics.errors import Refused

ABANDONED_AFTER = timedelta(minutes=10)
_BATCH = 250
_LINKS = frozenset(
    {*schema.EVENT_CHARACTERS, "bond", "to_page", "to_character", "adventure", "clue"}
)
_STOPPED = (
    "This import stopped, because the file was sent again or it stood still too long. "
    "If the campaign does not appear among yours, try again."
)

T = TypeVar("T")


def import_campaign(
    file: IO[bytes],
    gm: User,
    *,
    key: str = "",
    progress: long_work.Report | None = None,
    is_upload: bool = False,
) -> Viewer:
    """The new campaign, with `gm` as its only member; or `Refused`, and no trace of it."""
    refuse_guest(gm, "start a campaign")
    remove_abandoned()
    limits.check_size(file.seek(0, SEEK_END), limits.CAMPAIGN_FILE)
    with checking("the campaign"):
        present, lengths = _read_present(file)
        copy = _Copy(present)
    # As with a new campaign, the one-time key decides the id.
    id = uuid5(NAMESPACE_OID, ascii((gm.id, gm.date_joined, "import", key))) if key else uuid4()
    if not copy.begin(id, gm):
        return _made_earlier(copy, gm)

    def batches(key: str) -> Iterator[list[Any]]:
        return streams.read(file, key, lengths[key], _BATCH)

    try:
        if is_upload:
            allowances.check_campaigns(gm)
            allowances.check_room(gm, file.seek(0, SEEK_END))
        copy.add_present()
        world = WorldImport(copy.campaign, copy.new_id, is_upload=is_upload)
        copy.add_each(batches("pages"), world.add_pages)
        copy.add_each(batches("page_versions"), world.add_versions)
        world.check_bonds(copy.present["bonds"])
        world.attach_handouts(copy.handouts)
        pictures = decoded(batches("pictures"))
        copy.add_each(pictures, partial(import_picture, copy.campaign, copy.new_id))
        for batch in batches("events"):
            copy.add([copy.checked(event) for event in batch])
            if progress:
                progress(copy.audit.seq, lengths["events"])
        others = other_link_sources(copy.campaign)
        texts = Texts(copy.audit.seq, copy.scene_ids, lengths["visions"], others)
        copy.add_each(batches("links"), partial(world.add_links, texts=texts))
        world.finish()
        add_visions = partial(import_visions, copy.campaign, copy.new_id, copy.scene_ids)
        copy.add_each(batches("visions"), add_visions)
        return copy.finish(gm)
    except BaseException:
        _remove(copy.own_row())
        raise


def remove_abandoned() -> None:
    """Remove what is left of imports that were killed. One that is alive keeps moving its time."""
    stale = timezone.now() - ABANDONED_AFTER
    _remove(Campaign.objects.filter(last_seq=0, memberships=None, gm_active_at__lt=stale))


def _remove(copies: QuerySet[Campaign]) -> None:
    for id in copies.values_list("id", flat=True):
        copies.filter(id=id).update(deleted=True)
        erasing.erase(id)


def _read_present(file: IO[bytes]) -> tuple[Values, Counter[str]]:
    """All of the file but its long lists, and their lengths."""
    head, lengths = streams.survey(file, _check_format)
    if not isinstance(head, dict) or "frayed" not in head:
        raise Refused(_not_a_campaign(head))
    _check_format(head)
    return schema.Present.model_validate(head).model_dump(mode="json"), lengths


def _check_format(head: Values) -> None:
    if "frayed" not in head:
        return
    version = head.get("format", schema.FORMAT)
    if isinstance(version, int) and version > schema.FORMAT:
        raise Refused(
            f"This file has format {version}, from a newer release of Frayed. This site reads "
            f"up to format {schema.FORMAT}: upgrade it first."
        )
    if head["frayed"] == schema.PLAYERS_COPY:
        raise Refused(
            "This is a player's copy, which leaves out the campaign's secrets and cannot be "
            "imported. Ask the GM for their export."
        )
    if head["frayed"] != schema.WHOLE_CAMPAIGN or version not in range(1, schema.FORMAT + 1):
        raise Refused(_not_a_campaign(head))


def _not_a_campaign(head: object) -> str:
    if isinstance(head, dict) and head.keys() & {"actor", "items"}:
        return "This looks like a character from Foundry VTT. Import it from inside a campaign."
    return "This is not a campaign that Frayed exported."


def _made_earlier(copy: "_Copy", gm: User) -> Viewer:
    if copy.campaign.name != copy.present["campaign"]["name"]:
        raise KeyReused
    if copy.campaign.deleted:
        raise Refused("You imported this and deleted it. You can recover it from your home page.")
    if not copy.campaign.last_seq:
        raise Refused("This file is being imported already. It will appear among your campaigns.")
    return viewer_of(gm, copy.campaign.id)


class _Copy:
    def __init__(self, present: Values) -> None:
        # Not the campaign's id, from which a player could work out the ids of secret events.
        namespace = uuid4()
        self.new_id = lru_cache(4096)(lambda old: str(uuid5(namespace, str(old))))
        self.first_submission = uuid4().int >> 1
        self.revision = uuid4()
        # In place, so that only one section at a time is held twice.
        for name, section in present.items():
            present[name] = with_ids(section, self.new_id)
        self.present = present
        self.scene_ids = [uuid4() for _ in present["scenes"]]
        # The scenes are saved before the pages.
        scenes = zip(self.scene_ids, present["scenes"], strict=True)
        self.handouts = {id: page for id, scene in scenes if (page := scene.pop("handout"))}
        self.audit = Audit(self.present)
        self.clues_in_scenes = [
            PlannedScene.clues.through(plannedscene_id=id, clue_id=clue)
            for id, scene in zip(self.scene_ids, present["scenes"], strict=True)
            for clue in set(scene.pop("clues"))
        ]
        # A bond points to the event that caused it, and later events point to the bond.
        self.caused: dict[int, list[tuple[type[Bond | Disorder], Values]]] = defaultdict(list)
        for model, section in ((Bond, "bonds"), (Disorder, "disorders")):
            for row in self.present[section]:
                self.caused[row["caused_by"]].append((model, row))

    def begin(self, id: UUID, gm: User) -> bool:
        """An unfinished copy gives way, since nothing tells a killed import from a slow one."""
        _remove(Campaign.objects.filter(Q(last_seq=0) | Q(deleted=True), id=id))
        self.campaign, created = Campaign.objects.get_or_create(
            id=id, defaults={**self.present["campaign"], "creator": gm, "revision": self.revision}
        )
        return created

    def add_present(self) -> None:
        """All of it that points to no event."""
        scenes = zip(self.scene_ids, self.present["scenes"], strict=True)
        for model, rows in (
            (RulesVersion, self.present["rules_versions"]),
            (Character, self.present["characters"]),
            (Adventure, self.present["adventures"]),
            (Clue, self.present["clues"]),
            (PlannedScene, [{"id": id, **scene} for id, scene in scenes]),
            (Prompt, self.present["prompts"]),
            (SafetyNote, self.present["safety_notes"]),
        ):
            for start in range(0, len(rows), _BATCH):
                self._insert({model: [self._row(model, e) for e in rows[start : start + _BATCH]]})
        with self._still_going():
            PlannedScene.clues.through.objects.bulk_create(self.clues_in_scenes)

    def own_row(self) -> QuerySet[Campaign]:
        """Empty once the copy has been removed, or another import has taken over."""
        return Campaign.objects.filter(id=self.campaign.id, revision=self.revision, deleted=False)

    def checked(self, given: Any) -> Values:
        with checking(f"event {self.audit.seq + 1:,}"):
            event = schema.Event.model_validate(given).model_dump(mode="json")
            event |= {name: with_ids(event[name], self.new_id) for name in schema.EVENT_IDS}
            self.audit.follow(event)
        return event

    def add(self, batch: list[Values]) -> None:
        rows: dict[type[Model], list[Any]] = defaultdict(list)
        for values in batch:
            seq, scene = values["seq"], values.pop("planned_scene")
            if values["submission"] == seq:
                rows[Submission].append(self._submission(seq, scene))
            values["sealed"] = is_for_an_earlier_player(values)
            rows[Event].append(self._row(Event, {"id": self.new_id(seq), **values}))
            for model, row in self.caused.pop(seq, ()):
                rows[model].append(self._row(model, row))
        try:
            scene_links.link(self.campaign, rows[Event])
            tones.choose(self.campaign, rows[Event])
            rows |= indexes.rows_for(self.campaign, rows[Event])
        except ObjectDoesNotExist:
            raise Refused(_STOPPED) from None
        self._insert(rows)

    def add_each(self, batches: Iterable[T], add: Callable[[T], None]) -> None:
        for batch in batches:
            with self._still_going():
                add(batch)

    def finish(self, gm: User) -> Viewer:
        with checking("its history"):
            self.audit.finish()
        # Only now are their bonds there.
        self._insert(
            {TimedLetter: [self._row(TimedLetter, e) for e in self.present["timed_letters"]]}
        )
        last_seq = self.audit.seq
        # Trying the copy out loads all of it again.
        del self.audit
        self.present.clear()
        with self._still_going():
            member = Membership(campaign=self.own_row().get(), user=gm, is_gm=True)
            indexes.complete(member.campaign)
        with checking("the campaign"):
            _try_out(Viewer(member))
        with self._still_going():
            self.own_row().update(last_seq=last_seq)
            member.save()
            inbox.brief(member)
        return viewer_of(gm, self.campaign.id)

    def _submission(self, seq: int, scene: int | None) -> Submission:
        return Submission(
            id=self._submission_id(seq),
            campaign=self.campaign,
            key=Submission.imported_key(seq),
            planned_scene_id=self.scene_ids[scene - 1] if scene else None,
        )

    def _submission_id(self, seq: int) -> UUID:
        """Only a submission made on this site is ever linked to, so these can run in order.

        That makes them cheaper to index.
        """
        return UUID(int=self.first_submission + seq)

    @contextmanager
    def _still_going(self) -> Iterator[None]:
        with long_work.batch():
            if not self.own_row().update(gm_active_at=timezone.now()):
                raise Refused(_STOPPED)
            yield

    def _insert(self, rows: dict[type[Model], list[Any]]) -> None:
        inserts = [bulk.Insert(model, each) for model, each in rows.items()]
        with self._still_going():
            for insert in inserts:
                insert.run()
            search_blocks.refresh(self.campaign.id, (each.seq for each in rows.get(Event, ())))

    def _row(self, model: type[Any], values: Values) -> Any:
        columns: Values = {"campaign_id": self.campaign.id}
        for name, value in values.items():
            if name == "submission":
                columns["submission_id"] = self._submission_id(value)
            elif name in ("about", "follows", "caused_by"):
                columns[f"{name}_id"] = value and self.new_id(value)
            else:
                columns[f"{name}_id" if name in _LINKS else name] = value
        return model(**columns)


def _try_out(gm: Viewer) -> None:
    """Build what the pages will show. Only its own rules know all that a game relies on."""
    try:
        known = known_to(gm)
        figures(known.view)
        coming(known)
        for view in known.characters:
            see_character(known, view)
            see_readings(view)
            offers.waiting(known, view)
            offers.activities(known, view)
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        raise Damaged("the rules cannot make sense of its characters") from error
