"""A game file becomes an ordinary rule set, of which the site needs to know nothing more."""

from collections.abc import Iterable, Iterator
from functools import partial

from mechanics import gametime
from mechanics.custom import facts, scores, skills, words
from mechanics.custom.actions import actions_of, anchor
from mechanics.custom.checking import BadGameFile, problems_in
from mechanics.custom.effects import WEAR_OFF
from mechanics.custom.schema import CUSTOM, GameFile
from mechanics.custom.tones import TONES
from mechanics.drawing import Grid
from mechanics.facts import tellings_in
from mechanics.look import Look
from mechanics.people import Grief
from mechanics.reactions import Reaction
from mechanics.rulebook import Paragraph, Section
from mechanics.ruleset import BondRules, DisorderKind, RuleSet, Secrecy
from mechanics.state import Disorder
from mechanics.view import AnyView

_TELLINGS = tellings_in(facts)


def build(game: GameFile) -> RuleSet:
    """Raises `BadGameFile` if the file has a problem."""
    if problems := problems_in(game):
        raise BadGameFile(problems)
    kinds = (
        *(DisorderKind(each.key, each.label, each.text) for each in game.disorders),
        DisorderKind(CUSTOM, "Something of your own", custom=True),
    )
    actions = tuple(actions_of(game))
    threats = [action for action in actions if action.party and not action.everyday]
    return RuleSet(
        key=game.key,
        name=game.name,
        blurb=game.blurb,
        credits=tuple(filter(None, game.credits.splitlines())),
        sheet=scores.sheet_of(game),
        own_actions=actions,
        griefs=[Grief("They hear of it", action.key, {}) for action in threats[:1]],
        reactions=[Reaction(action.key) for action in threats[:1]],
        own_tellings=_TELLINGS,
        own_tones=TONES,
        successes=frozenset({"success", "critical_success"}),
        bonds=_bond_rules(game.bond_strength) if game.bond_strength else None,
        secrecy=_secrecy(game) if game.hidden_scores else None,
        skills=skills.rules_of(game),
        disorder_word=game.disorder_word,
        look=Look(game.accent, game.headings, game.texture),
        disorder_kinds=lambda view: kinds,
        disorder_note=_time_left,
        readings=partial(scores.readings, game),
        scores=partial(scores.chart, game),
        draw=lambda view: list(scores.draw(game, view)),
        nearness=partial(scores.nearness, game),
        rulebook=lambda view: [each for each in _sections(game) if each.blocks],
        breaking=game.breaking,
        assumptions=("What is owed is rolled at once, unless it needs someone to choose.",),
    )


def _bond_rules(strength: int) -> BondRules:
    return BondRules(
        lambda sheet: strength, lambda sheet: strength, lambda n: "" if n else "Broken"
    )


def _secrecy(game: GameFile) -> Secrecy:
    shown = frozenset(score.key for score in game.scores if not game.hides(score))
    return Secrecy(lambda options: True, shown, shown)


def _time_left(view: AnyView, disorder: Disorder) -> str:
    timers = (each for each in view.prompts(WEAR_OFF) if each.fixed["order"] == disorder.order)
    return next((f"Ends in {gametime.duration(each.due - view.now)}" for each in timers), "")


def _paragraphs(lines: Iterable[str]) -> tuple[Paragraph, ...]:
    return tuple(Paragraph(line) for line in lines if line)


def _sections(game: GameFile) -> Iterator[Section]:
    lines = (line for score in game.scores for line in words.of_score(game, score))
    yield Section("scores", "Scores", _paragraphs(lines))
    yield Section("skills", "Skills", _paragraphs(words.of_skills(game)))
    for action in game.actions:
        yield Section(anchor(action), action.label, _paragraphs(words.of_action(game, action)))
    lines = (line for each in game.thresholds for line in words.of_threshold(game, each))
    yield Section("thresholds", "Thresholds", _paragraphs(lines))
    for table in game.tables:
        rows = tuple((row.numbers, words.of_row(game, row)) for row in table.rows)
        grid = Grid(table.label, ("Roll", "Entry"), rows)
        lead = _paragraphs(words.of_table(game, table))
        yield Section(f"table-{table.key}", f"Table: {table.label}", (*lead, grid))
    if kinds := tuple((d.label, *words.of_disorder(game, d)) for d in game.disorders):
        heading = game.disorder_word.capitalize()
        yield Section(
            "lasting", "What lasts", (Grid("What lasts", (heading, "What it does"), kinds),)
        )
    yield Section("game-notes", "Notes", _paragraphs(game.notes))
