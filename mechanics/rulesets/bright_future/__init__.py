"""Bright Future: threats wear down three aspects of Stability, and at zero a character snaps."""

from collections.abc import Mapping
from typing import Any

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import BondRules, BondUse, Grief, Look, Reaction, RuleSet, Secrecy, Treatment
from mechanics.rulesets.bright_future import (
    drawing,
    facts,
    foundry,
    hooks,
    parts,
    recovery,
    rulebook,
    sheet,
    skills,
    snapping,
    stories,
    tables,
    threats,
)
from mechanics.rulesets.bright_future.tones import TONES
from mechanics.state import Bond


def _is_named(bond: Bond, given: Mapping[str, Any]) -> bool:
    return given.get("bond") == bond.name


RULESET = RuleSet(
    key="bright-future",
    name="Bright Future",
    played_with="D&D 5e",
    blurb="Three aspects of Stability wear down, until someone snaps or blames a bond.",
    look=Look(accent="gold", headings="flared", texture="rays"),
    credits=("Bright Future is by Age of Orion, and builds on the fifth edition of D&D.",),
    sheet=sheet.Sheet,
    options=sheet.Options,
    own_actions=actions_in(threats, snapping, recovery, skills),
    skills=skills.RULES,
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    states=tables.STATES,
    bonds=BondRules(sheet.bond_default, sheet.bond_maximum, tables.bond_band),
    secrecy=Secrecy(
        applies=lambda options: options.hidden,
        open_fields={
            *tables.ABILITIES,
            *("level", "max_hp", "cha_save_proficient", "save_bonus", "craved", "hindered"),
        },
        open_readings={"con", "max_hp", *(f"{aspect}_max" for aspect in tables.ASPECTS)},
    ),
    bond_uses=(
        BondUse("blame", "Blamed", _is_named, treatment=Treatment.BLAMED),
        BondUse("tend_bond", "Tended", _is_named, needs_them=True, treatment=Treatment.TENDED),
    ),
    griefs=(
        Grief("They were there", "threat", {"entry": "loved_death"}, {"dead"}),
        Grief("They find the body", "threat", {"entry": "loved_body"}, {"dead"}),
        Grief("They fear the worst", "threat", {"entry": "life_threatened"}, {"lost"}),
    ),
    disorder_word="long-term issue",
    disorder_headers=("Issues", "Issue"),
    disorder_kinds=lambda view: tuple(view.every_row(tables.ISSUES).values()),
    disorder_note=drawing.disorder_note,
    threats=tables.threat_items,
    tables=(tables.LEVELS, tables.CATALOGUE, tables.ISSUES),
    on_create=hooks.on_create,
    on_edit=hooks.on_edit,
    on_session_start=hooks.on_session_start,
    on_session_end=hooks.on_session_end,
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    nearness=drawing.nearness,
    reminders=drawing.reminders,
    rulebook=rulebook.rulebook,
    reactions=(
        Reaction("craving", kinds={"addiction"}, telling=facts.CRAVED.key),
        Reaction("check", {"dysmorphia": True}, {"dysmorphia"}),
        Reaction("check", {"long_task": True}, {"absence"}),
        Reaction("check", {"ability": "con", "poison_or_disease": True}, {"srid"}),
        Reaction("threat"),
    ),
    breaking="a snap",
    part_touched=parts.part_touched,
    foundry=foundry.READER,
    stories=(stories.LANTERN, stories.ORCHARD),
)
