"""Buried Secrets: agents pile up stress, and shed it through a source of stability."""

from mechanics.actions import actions_in
from mechanics.facts import tellings_in
from mechanics.ruleset import BondUse, Grief, Look, Reaction, RuleSet
from mechanics.rulesets.buried_secrets import (
    attempts,
    crew,
    drawing,
    facts,
    foundry,
    harm,
    rulebook,
    sheet,
    stability,
    stories,
    stress,
    tables,
)
from mechanics.rulesets.buried_secrets.tones import TONES

RULESET = RuleSet(
    key="buried-secrets",
    name="Buried Secrets",
    played_with="Blades in the Dark",
    blurb="Stress builds into conditions, and each has a source of stability to turn to.",
    look=Look(accent="violet", headings="poster", texture="hatching"),
    credits=("Buried Secrets is by John C Barstow.", rulebook.BLADES_NOTICE),
    sheet=sheet.Sheet,
    options=sheet.Options,
    shared=sheet.Crew,
    downtime=sheet.Downtime,
    own_actions=actions_in(stress, stability, harm, crew, attempts),
    own_tellings=tellings_in(facts),
    own_tones=TONES,
    skills=attempts.RULES,
    states=tables.STATES,
    bond_uses=(
        BondUse(
            "seek_stability",
            "Leaned on",
            lambda bond, given: bond.role == tables.SUPPORTER,
            needs_them=True,
        ),
    ),
    griefs=(Grief("They resist the grief", "resist", {"attribute": "resolve"}),),
    disorder_word="condition",
    disorder_headers=("Trauma", "Traumas"),
    disorder_kinds=lambda view: tuple(view.every_row(tables.CONDITIONS).values()),
    tables=(tables.CONDITIONS, tables.ENTANGLEMENTS),
    on_create=stability.keep_supporter_as_bond,
    on_edit=stability.keep_supporter_as_bond,
    on_session_end=stability.ask_about_xp,
    readings=drawing.readings,
    scores=drawing.scores,
    draw=drawing.draw,
    draw_party=drawing.draw_party,
    nearness=drawing.nearness,
    reminders=drawing.reminders,
    rulebook=rulebook.rulebook,
    reactions=(Reaction("resist", {"attribute": "resolve"}),),
    breaking="a condition",
    assumptions=("Nobody marks or clears any stress between the scenes.",),
    foundry=foundry.READER,
    stories=(stories.LEDGER,),
)
