"""Writing a whole campaign, secrets and all, for its GM.

A file numbers its ids in the order that it meets them. It therefore says nothing of the site that
wrote it, and a copy exports to the very same bytes as its original.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.exchange.campaign_file import accounts, schema, streams
from campaign.exchange.campaign_file.ids import places_of, with_ids
from campaign.exchange.campaign_file.pictures import export_pictures
from campaign.exchange.campaign_file.visions import export_visions
from campaign.exchange.campaign_file.world_export import WorldExport
from campaign.models import Submission
from campaign.models.calendar_field import as_json
from campaign.play import stamps
from campaign.play.ledger import locked
from campaign.serving.long_work import Report
from campaign.visible.viewer import Viewer

_BATCH = 500
_COLUMNS = {"caused_by": "caused_by__seq", "about": "about__seq", "follows": "follows__seq"}
_EVENT_DEFAULTS = {name: field.default for name, field in schema.Event.model_fields.items()}


def export_campaign(gm: Viewer, progress: Report | None = None) -> Iterator[str]:
    """The campaign as it stands now, however much is played while the file is being read."""
    gm.require_gm()
    export = _Export(gm)
    lists = export.world.lists() | {
        "pictures": export.pictures(),
        "visions": iter([export.visions]),
    }
    return streams.write(export.present, export.events(progress), **lists)


class _Export:
    def __init__(self, gm: Viewer) -> None:
        numbers = count(1)
        self.ids: dict[str, str] = defaultdict(lambda: str(UUID(int=next(numbers))))
        with locked(gm, stamps.nobody, even_if_archived=True) as self.campaign:
            self.present = self._present()
            self.stand_ins = accounts.StandIns(self.campaign)
            self.world = WorldExport(self.campaign, self.stand_ins, self.ids.__getitem__)
            characters = self.campaign.characters.order_by("order")
            self.character_ids = list(characters.values_list("id", flat=True))
            self.scene_played_by = self._scenes_played()
            self.visions = export_visions(self.campaign, self.ids.__getitem__)
            # A later undo changes these on events that have yet to be written out.
            marked = self.campaign.events.filter(Q(undone=True) | Q(struck=True))
            self.marks = {
                seq: {"undone": undone, "struck": struck}
                for seq, undone, struck in marked.values_list("seq", "undone", "struck")
            }

    def _present(self) -> dict[str, Any]:
        campaign, in_order = self.campaign, ("character__order", "order")
        characters = campaign.characters.order_by("order")
        played = characters.values_list("player", flat=True)
        own = {name: getattr(campaign, name) for name in schema.Campaign.model_fields}
        own["calendar"] = as_json(campaign.calendar)
        caused = ("character__order", "caused_by__seq", "order")
        sections = {
            "campaign": own,
            "characters": [
                row | {"claimable": row["claimable"] or player is not None}
                for row, player in zip(_rows(characters), played, strict=True)
            ],
            "bonds": _rows(campaign.bonds.order_by(*caused)),
            "disorders": _rows(campaign.disorders.order_by(*caused)),
            "prompts": _rows(campaign.prompts.order_by(*in_order)),
            # Sorted here, since databases differ on the order of words.
            "safety_notes": sorted(_rows(campaign.safety_notes.all()), key=str),
            "adventures": _rows(campaign.adventures.all()),
            "clues": _rows(campaign.clues.all()),
            "scenes": self._scenes(),
            "timed_letters": sorted(_rows(campaign.timed_letters.all()), key=_day_and_words),
            "rules_versions": _rows(campaign.rules_versions.order_by("id")),
        }
        numbered = {name: self._numbered(section) for name, section in sections.items()}
        return {"frayed": schema.WHOLE_CAMPAIGN, "format": schema.FORMAT, **numbered}

    def _scenes(self) -> list[dict[str, Any]]:
        scenes = self.campaign.planned_scenes.all()
        return [
            row | {"clues": [str(clue.id) for clue in scene.clues.all()]}
            for row, scene in zip(_rows(scenes), scenes.prefetch_related("clues"), strict=True)
        ]

    def _scenes_played(self) -> dict[str, int]:
        numbers = places_of(self.campaign.planned_scenes.all())
        plays = Submission.objects.filter(planned_scene__campaign=self.campaign)
        return {str(id): numbers[scene] for id, scene in plays.values_list("id", "planned_scene")}

    def pictures(self) -> Iterator[list[dict[str, Any]]]:
        owners = [*self.character_ids, *self.world.page_ids]
        return export_pictures(self.campaign, owners, self.ids.__getitem__)

    def events(self, progress: Report | None) -> Iterator[list[dict[str, Any]]]:
        last, submission, first = self.campaign.last_seq, None, 0
        for start in range(0, last, _BATCH):
            end = min(start + _BATCH, last)
            events = self.campaign.events.filter(seq__range=(start + 1, end)).order_by("seq")
            batch = _rows(events, *accounts.COLUMNS)
            for event in batch:
                self.stand_ins.replace_accounts(event)
                event["planned_scene"] = None
                if event["submission"] != submission:
                    submission, first = event["submission"], event["seq"]
                    event["planned_scene"] = self.scene_played_by.get(submission)
                event |= {"submission": first, "undone": False, "struck": False}
                event |= self.marks.get(event["seq"], {})
                event |= {name: self._numbered(event[name]) for name in schema.EVENT_IDS}
            yield [_without_defaults(event) for event in batch]
            if progress:
                progress(end, last)

    def _numbered(self, value: Any) -> Any:
        return with_ids(value, self.ids.__getitem__)


def _rows(rows: QuerySet[Any], *also: str) -> list[dict[str, Any]]:
    columns = {field.name for field in rows.model._meta.fields}
    names = [*(name for name in schema.EXPORTED[rows.model].model_fields if name in columns), *also]
    return [
        {
            name: str(value) if isinstance(value, UUID) else value
            for name, value in zip(names, row, strict=True)
        }
        for row in rows.values_list(*(_COLUMNS.get(name, name) for name in names))
    ]


def _day_and_words(letter: dict[str, Any]) -> tuple[object, ...]:
    return letter["send_at"], letter["title"], letter["text"]


def _without_defaults(event: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in event.items() if value != _EVENT_DEFAULTS[name]}
