"""Agents: percentile sanity, in which a loss can be pushed onto the people whom one loves."""

from collections.abc import Mapping
from typing import Any

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import BondRules, BondUse, Grief, Look, Reaction, RuleSet, Secrecy, Treatment
from mechanics.rulesets.agents import (
    breaking,
    drawing,
    facts,
    foundry,
    home,
    pursuits,
    recovery,
    rolling,
    rulebook,
    sheet,
    skills,
    stories,
    tables,
    threats,
)
from mechanics.rulesets.agents.tones import TONES
from mechanics.state import Bond


def _is_named(bond: Bond, given: Mapping[str, Any]) -> bool:
    return given.get("bond") == bond.name


RULESET = RuleSet(
    key="agents",
    name="Agents",
    played_with="Delta Green or Cthulhu Eternal",
    blurb="SAN wears down, unless the people at home pay for it.",
    look=Look(accent="teal", headings="terminal", texture="hatching"),
    credits=(
        "Agents is for groups that play Delta Green or Cthulhu Eternal. It holds those games' "
        "arithmetic and none of their text, tables or art. Their names belong to their "
        "publishers, and Frayed is neither theirs nor endorsed by them.",
    ),
    sheet=sheet.Sheet,
    options=sheet.Options,
    downtime=sheet.Downtime,
    own_actions=actions_in(threats, breaking, skills, recovery, home, pursuits),
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    states=tables.STATES,
    successes=rolling.SUCCESSES,
    failures=rolling.FAILURES,
    bonds=BondRules(lambda sheet: sheet.cha, lambda sheet: sheet.cha, tables.bond_band),
    skills=skills.RULES,
    secrecy=Secrecy(
        applies=lambda options: options.hidden,
        open_fields={*tables.STATISTICS, "wp", "unnatural", "motivations", "training"},
        open_readings={"san_max", "wp", "pow", "cha", "marked"},
    ),
    bond_uses=(
        BondUse("take_loss", "Leaned on", _is_named, needs_them=True),
        BondUse("repress", "Leaned on", _is_named, needs_them=True),
        BondUse(
            "responsibilities", "Cared for", _is_named, needs_them=True, treatment=Treatment.TENDED
        ),
    ),
    griefs=(
        Grief("They hear of the death", "sanity", {"entry": "loved_one_dies"}, {"dead"}),
        Grief("They fear the worst", "sanity", {"entry": "loved_one_lost"}, {"lost"}),
    ),
    disorder_headers=("Mental disorders", "Mental disorder"),
    disorder_kinds=lambda view: tuple(view.every_row(tables.DISORDERS).values()),
    threats=tables.threat_items,
    tables=(tables.THREATS, tables.DISORDERS),
    on_edit=breaking.on_edit,
    on_session_end=breaking.on_session_end,
    on_downtime_end=recovery.on_downtime_end,
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    nearness=drawing.nearness,
    rulebook=rulebook.rulebook,
    reactions=(Reaction("episode", chosen_in="disorder", telling=facts.TRIGGERED.key),),
    breaking="breaking",
    assumptions=("Nobody leans on a bond.", "Breaking is SAN 0, temporary insanity or a disorder."),
    foundry=foundry.READER,
    stories=(stories.RESERVOIR,),
)
