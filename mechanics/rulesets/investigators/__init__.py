"""Investigators: one great shock or one bad day breaks a mind, and then every loss is a bout."""

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import BondUse, Grief, Look, Reaction, RuleSet, Secrecy, Treatment
from mechanics.rulesets.investigators import (
    bouts,
    drawing,
    facts,
    foundry,
    mind,
    recovery,
    rulebook,
    sheet,
    shocks,
    skills,
    stories,
    tables,
)
from mechanics.rulesets.investigators.tones import TONES


def _on_edit(turn: sheet.Turn) -> None:
    """The GM can bring back even someone who was lost."""
    if turn.character.state == tables.LOST and not turn.character.left:
        turn.enter(None)


RULESET = RuleSet(
    key="investigators",
    name="Investigators",
    played_with="Call of Cthulhu",
    blurb="SAN wears down, and one great shock or one bad day brings bouts of madness.",
    look=Look(accent="green", headings="poster", texture="stars"),
    credits=(
        "For groups that play Call of Cthulhu, seventh edition. That name belongs to its "
        "publisher. This holds the game's arithmetic and none of its text, tables or art, and "
        "Frayed is neither the publisher's nor endorsed by them.",
    ),
    sheet=sheet.Sheet,
    options=sheet.Options,
    downtime=sheet.Downtime,
    own_actions=actions_in(shocks, bouts, recovery, skills),
    skills=skills.RULES,
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    states=tables.STATES,
    successes=skills.SUCCESSES,
    failures=frozenset({"failure", "fumble"}),
    secrecy=Secrecy(
        applies=lambda options: options.hidden,
        open_fields={*sheet.CHARACTERISTICS, "mythos", "insanity"},
        open_readings={"san_max", "mythos", "insanity", "marked"},
    ),
    bond_uses=(
        BondUse(
            "self_help",
            "Turned to",
            lambda bond, given: given.get("bond") == bond.name,
            needs_them=True,
            treatment=Treatment.TENDED,
        ),
    ),
    griefs=(
        Grief("They were there", "sanity", {"loss": "1/1d6"}, {"dead"}),
        Grief("They hear the news", "sanity", {"loss": "0/1d3"}),
    ),
    disorder_headers=("Phobias and manias", "Phobias & Manias", "Phobias", "Manias"),
    disorder_kinds=lambda view: tuple(view.every_row(tables.DISORDERS).values()),
    disorder_note=drawing.disorder_note,
    threats=tables.to_rule_out,
    tables=(tables.CREATURES, tables.BOUTS, tables.DISORDERS),
    on_edit=_on_edit,
    on_session_end=bouts.end_any_bout,
    on_downtime_end=mind.begin_a_day,
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    nearness=drawing.nearness,
    rulebook=rulebook.rulebook,
    reactions=(
        Reaction("skill_roll", {"triggered": True}, set(tables.WITH_A_SUBJECT)),
        Reaction("sanity"),
    ),
    breaking="a bout or worse",
    still_broken=drawing.still_broken,
    assumptions=("A test of INT that is owed is rolled at once.",),
    foundry=foundry.READER,
    stories=(stories.TIDE_TABLES,),
)
