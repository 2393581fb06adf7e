"""Changing a campaign's rules. House rules, uploads and the editor all come through here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any
from uuid import UUID

from campaign import games
from campaign.games import versions
from campaign.models import Campaign, Event, PlannedScene
from campaign.play import keys
from campaign.play.event_values import scores_of
from campaign.play.ledger import Ledger, once
from campaign.store.loading import load
from campaign.visible.viewer import Viewer
from mechanics.common import facts
from mechanics.engine import flat_state
from mechanics.engine.adapting import Remark, adapted
from mechanics.errors import Refused, Unchanged
from mechanics.facts import Fact
from mechanics.formats import rules_file
from mechanics.formats.rule_differences import between_game_files, between_house_rules
from mechanics.formats.rules_file import Rules
from mechanics.ruleset import RuleSet
from mechanics.state import Audience, State
from mechanics.wording import counted

ACTION = "change_rules"
MOST_TOLD = 10
"""The most differences between rules that are told. What becomes of characters is all told."""


class Overtaken(Refused):
    def __init__(self) -> None:
        super().__init__("The campaign has moved on since this preview. Check it again.")


@dataclass(frozen=True)
class Preview:
    differences: Sequence[str]
    open_differences: Sequence[str]
    """The differences as the players are told them, which is without the secret rows."""
    remarks: Sequence[Remark]
    """What becomes of the characters, their prompts and the campaign's options."""
    planned_scenes: Sequence[str]
    """Those that could no longer be played. They stay in the plan."""
    version: versions.Version
    before: State
    after: State

    @property
    def rewords(self) -> bool:
        return self.before.ruleset.house_sentences != self.after.ruleset.house_sentences

    @property
    def fingerprint(self) -> str:
        told = [remark.text for remark in self.remarks]
        return keys.digest([self.before.table.rules_version, told, self.planned_scenes])


def preview(gm: Viewer, rules: Rules) -> Preview:
    """What `change` would do, or the refusal that it would give. It saves nothing."""
    gm.require_gm()
    return _preview(gm.campaign, load(gm.campaign).state, rules)


def change(gm: Viewer, rules: Rules, *, seen: str = "", key: str = "") -> list[Event]:
    """`seen` is the fingerprint of the preview that the GM agreed to."""
    gm.require_gm()
    content = ACTION, versions.version_of(rules).digest
    return once(gm, key, content, lambda ledger: adopt(ledger, rules, seen))


def carried_over(campaign: Campaign, wanted: Rules, made_from: str) -> Rules:
    """The present rules, with what `wanted` changed in the version that it was `made_from`."""
    present = games.source_of(campaign)
    version = campaign.rules_versions.filter(digest=made_from).first()
    base = rules_file.read(version.text) if version else Rules(game=campaign.ruleset)
    return Rules(
        game=present.game if wanted.game == base.game else wanted.game,
        house=present.house.with_changes(base.house, wanted.house),
    )


def adopt(ledger: Ledger, rules: Rules, seen: str = "") -> None:
    """Change to these rules, as part of the submission that is open."""
    planned = _preview(ledger.campaign, ledger.state, rules)
    if seen and seen != planned.fingerprint:
        raise Overtaken
    versions.keep(ledger.campaign, planned.version)
    ledger.state = planned.after
    _record(ledger, planned)


def _preview(campaign: Campaign, before: State, rules: Rules) -> Preview:
    version = versions.version_of(rules)
    game = games.built(version.text)
    if isinstance(rules.game, str) and rules.game != campaign.ruleset:
        raise Refused(
            f"These rules are for {game.name}, and this campaign plays {before.ruleset.name}."
        )
    present = games.source_of(campaign)
    if rules == present:
        raise Unchanged
    after, remarks = adapted(before, game, version.digest)
    old = games.rules_of(campaign)
    differences = list(_differences(present, old, rules, game))
    told = list(_differences(present, old.without_secret_rows(), rules, game.without_secret_rows()))
    scenes = [
        f"“{scene.title}” could no longer be played. {problem}"
        for scene in campaign.planned_scenes.filter(fired=False)
        if (problem := _problem(scene, after)) and not _problem(scene, before)
    ]
    return Preview(differences, told, remarks, scenes, version, before, after)


def _differences(was: Rules, old: RuleSet, now: Rules, new: RuleSet) -> Iterator[str]:
    if was.game != now.game:
        files = games.game_file_of(was), games.game_file_of(now)
        if files[0] and files[1] and was.key == now.key:
            yield from between_game_files(files[0], files[1])
        else:
            yield f"{new.name} takes the place of {old.name}."
    yield from between_house_rules(old, new)


def _problem(scene: PlannedScene, state: State) -> str:
    if refusal := scene.refusal(state):
        return refusal.reason
    return "" if scene.commands(state) else scene.why_nobody(state)


def _record(ledger: Ledger, planned: Preview) -> None:
    """One event holds every change, since no state halfway fits either version of the rules."""
    secrets = [each for each in planned.differences if each not in planned.open_differences]
    is_secret = secrets and not planned.open_differences
    shared: dict[str, Any] = {"kind": Event.Kind.EDIT, "action": ACTION}
    ledger.add(
        facts=[Fact(facts.RULES_CHANGED, {}), *_told(planned.open_differences or secrets)],
        changes=flat_state.changes_between(planned.before, planned.after),
        audience=Audience.GM if is_secret else Audience.EVERYONE,
        **shared,
    )
    if secrets and not is_secret:
        ledger.add(facts=_told(secrets), audience=Audience.GM, **shared)
    in_order = sorted(planned.remarks, key=_readers)
    for (id, audience), remarks in groupby(in_order, key=_readers):
        scores = scores_of(planned.after, id)
        ledger.add(
            facts=[
                Fact(facts.RULE_CHANGED if each.open else facts.SCORE_ADAPTED, {"what": each.text})
                for each in remarks
            ],
            character_id=UUID(id) if id else None,
            audience=audience,
            scores=scores if scores != scores_of(planned.before, id) else [],
            **shared,
        )


def _told(differences: Sequence[str]) -> list[Fact]:
    told = list(differences[:MOST_TOLD])
    if more := len(differences) - len(told):
        told.append(f"With that come {counted(more, 'more change')}.")
    return [Fact(facts.RULE_CHANGED, {"what": each}) for each in told]


def _readers(remark: Remark) -> tuple[str, Audience]:
    return remark.character_id or "", remark.audience
