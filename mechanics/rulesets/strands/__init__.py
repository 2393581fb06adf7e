"""Strands 40k: hits mark three stress tracks, and consequences soak them but are slow to heal."""

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import Grief, Look, Reaction, RuleSet
from mechanics.rulesets.strands import (
    drawing,
    facts,
    fate,
    healing,
    hits,
    rest,
    rulebook,
    sheet,
    skills,
    slots,
    stories,
    tables,
)
from mechanics.rulesets.strands.tones import TONES

RULESET = RuleSet(
    key="strands",
    name="Strands 40k",
    played_with="Fate",
    blurb="Three stress tracks fill, and leave consequences or a concession.",
    look=Look(accent="green", headings="carved", texture="lattice"),
    credits=("Strands40k is by Scarik, and builds on Fate as Diaspora plays it.",),
    sheet=sheet.Sheet,
    options=sheet.Options,
    downtime=sheet.Downtime,
    own_actions=actions_in(hits, healing, fate, rest, skills),
    skills=skills.RULES,
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    states=tables.STATES,
    griefs=(Grief("It hits their Composure", "hit", {"track": "composure", "stress": 3}),),
    disorder_word="consequence",
    disorder_kinds=lambda view: tuple(tables.KINDS.values()),
    disorder_note=drawing.disorder_note,
    disorder_refusal=slots.no_room_by_hand,
    on_create=rest.keep_resting,
    on_edit=rest.keep_resting,
    on_session_start=fate.refresh_fate_points,
    on_session_end=hits.come_back_in,
    tables=(tables.CONSEQUENCE_NUMBERS,),
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    nearness=drawing.nearness,
    reminders=drawing.reminders,
    rulebook=rulebook.rulebook,
    reactions=(Reaction("fate_point", {"points": 1}),),
    breaking="being taken out",
    assumptions=(
        "Against each hit, a player takes the lightest consequences that keep them in, and an "
        "Extreme only when nothing else would.",
        "Nobody concedes, and nothing heals or clears between the scenes.",
    ),
    stories=(stories.TITHE,),
)
