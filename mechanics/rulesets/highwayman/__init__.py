"""Highwayman: violence and cyberware add psychosis, and every gain risks a disorder."""

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import Grief, Look, Reaction, RuleSet
from mechanics.rulesets.highwayman import (
    disorders,
    drawing,
    editing,
    facts,
    gains,
    humanity,
    recovery,
    rulebook,
    sheet,
    skills,
    stories,
    tables,
)
from mechanics.rulesets.highwayman.tones import TONES

RULESET = RuleSet(
    key="highwayman",
    name="Highwayman",
    played_with="d20 or Dark Future",
    blurb="Psychosis builds and cyberware costs Humanity, with therapy by the week.",
    look=Look(accent="teal", headings="block", texture="scanlines"),
    credits=(
        "Highwayman is from Future Highways, and builds on third-edition d20 and on Dark Future.",
        "The disorders that its four tables start with were written for Frayed.",
    ),
    sheet=sheet.Sheet,
    options=sheet.Options,
    shared=sheet.Shared,
    own_actions=actions_in(gains, recovery, humanity, disorders, editing, skills),
    skills=skills.RULES,
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    cycles=(recovery.WEEKLY,),
    griefs=(Grief("It was a death on their side", "combat", {"own_dead": 1}, {"dead"}),),
    disorder_kinds=disorders.kinds,
    disorder_details=sheet.Details,
    disorder_note=drawing.disorder_note,
    tables=(tables.CURES,),
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    draw_party=humanity.draw_party,
    nearness=drawing.nearness,
    reminders=drawing.reminders,
    rulebook=rulebook.rulebook,
    reactions=(Reaction("skill_roll"),),
    breaking="a disorder",
    assumptions=("In any week that is owed, players try their saves and pay for no therapy.",),
    stories=(stories.SALT_ROAD,),
)
