from mechanics.drawing import Grid
from mechanics.gametime import duration
from mechanics.rulebook import Paragraph, Section, base, ruling
from mechanics.ruleset import DisorderKind
from mechanics.rulesets.willpower import skills, tables
from mechanics.rulesets.willpower.checks import in_steps, situation_die
from mechanics.rulesets.willpower.helping import counsel_points
from mechanics.rulesets.willpower.sheet import View, penalty
from mechanics.tables import Shown
from mechanics.wording import listed, signed

_BY_DEGREE = f"{listed(map(str, tables.DEGREES.values()), 'or')} WP"


def rulebook(view: View) -> list[Section]:
    return [
        _checks(view),
        skills.SECTION,
        _stages(view),
        _shattered(),
        _effects(view),
        _recovery(),
        _helping(view),
    ]


def _checks(view: View) -> Section:
    dice = tuple((in_steps(steps), situation_die(steps)) for steps in tables.SITUATION_DICE)
    trainings = tuple(
        (each.name, each.score, in_steps(each.steps)) for each in tables.TRAININGS.values()
    )
    perk = "gives a bonus step on" if view.options.perk_as_step else "takes a d4 off"
    flaw_steps, flaw_prices = (
        listed(map(str, column), "or")
        for column in (tables.SPINELESS_PRICES, tables.SPINELESS_PRICES.values())
    )
    blocks = (
        base(
            "Low rolls are good. Count the steps, penalties up and bonuses down, to find the "
            "situation die. Roll it with a d20, the control die. Steps past either end of the "
            "table make no more difference."
        ),
        Grid("Situation dice", ("Steps", "Situation die"), dice),
        base(
            "A total no higher than the score is an ordinary success. No higher than half of it is "
            "good, and no higher than a quarter is amazing; round both down. A control die of 20 "
            "is always a critical failure. One of 1 always succeeds, unless the check is at "
            f"{in_steps(tables.NO_LUCK_FROM)} or more."
        ),
        Grid("Mental Resolve", ("Training", "Score", "Steps"), trainings),
        Paragraph(
            "When the GM calls for Mental Resolve under strain, failing costs 1 Willpower point "
            "(WP), and failing critically costs 1d4."
        ),
        Paragraph(
            f"The Willpower perk, for {tables.PERK_PRICE} XP, {perk} every Willpower check. "
            f"Spineless adds {flaw_steps} penalty steps to them, and is worth {flaw_prices} XP."
        ),
        base("Spineless is a flaw, so the character gains that XP."),
        ruling(
            "The Willpower checks are the GM's call for Mental Resolve, meditating and pulling "
            "together. Resolve, obsession and temper are all rolled alike."
        ),
    )
    return Section("checks", "Checks", blocks)


def _stages(view: View) -> Section:
    when = (
        "No dot is lost",
        *(f"The {place} group is going" for place in ("first", "second", "third")),
        "No dot is left",
    )
    stages = tuple(
        (stage.name, reached, in_steps(penalty(view, stage)), stage.cue)
        for stage, reached in zip(tables.STAGES, when, strict=True)
    )
    groups = tuple((str(least), str(dots)) for least, dots in tables.GROUP_DOTS.items())
    blocks = (
        Paragraph(
            "A character has as many WP as Will, drawn as three groups of dots and crossed off "
            "from the left. The stage's penalty falls on every skill and attribute check."
        ),
        Grid("Groups", ("From Will", "Dots in a group"), groups),
        Grid("Stages", ("Stage", "When", "Penalty", "How to play it"), stages),
        ruling(
            "The third group takes however many dots remain, and the last WP always counts as "
            "Fractured. Shattered has the same penalty as Fractured. The game is of two minds "
            "about a penalty for Strained, so that is an option."
        ),
        ruling(
            "If Will changes, the character is still down by as many points as before, and no "
            "episode comes of it."
        ),
    )
    return Section("stages", "Willpower points and stages", blocks)


def _shattered() -> Section:
    blocks = (
        Paragraph(
            "Any loss that ends at 0 WP, even one that began there, starts an episode of "
            "catatonia, rage, paranoia or collapse. The GM plays the character until it is over."
        ),
        Paragraph(
            "Then the player rolls Mental Resolve at "
            f"{in_steps(tables.PULL_TOGETHER_STEPS)} to pull together. Until that roll, nothing "
            "restores WP, nothing can be treated, and no second episode starts. An ordinary, good "
            f"or amazing success restores {_BY_DEGREE}. Failure leaves a permanent effect. "
            "Critical failure leaves two, and another episode begins."
        ),
        ruling(
            "Those steps stand in for the stage's penalty; everything else counts as usual. After "
            "a plain failure the player has the character back, at 0 WP."
        ),
    )
    return Section("shattered", "Being Shattered", blocks)


def _effects(view: View) -> Section:
    numbers = tables.EFFECT_MODIFIERS if view.options.effect_modifiers else {}
    shown: Shown[DisorderKind] = {
        "Effect": lambda kind: kind.name,
        "In play": lambda kind: kind.effect,
        "Modifier": lambda kind: numbers.get(kind.key, ""),
    }
    blocks = (
        Paragraph("The player proposes an effect, and it takes hold when the GM agrees."),
        tables.EFFECTS.grid(view, shown),
        ruling(
            "The game puts no numbers on effects. Any modifiers above are ours, and an option "
            "turns them off."
        ),
        ruling(
            "Only effects that you write yourselves can be held twice, and the dice never pick "
            "those. One that was cured or turned down may be proposed again."
        ),
        Paragraph("For as long as an effect lasts, playing it well earns XP each month."),
        ruling(f"The GM is asked for that award every {duration(tables.MONTH)} of game time."),
    )
    return Section("effects", "Permanent effects", blocks)


def _recovery() -> Section:
    blocks = (
        Paragraph(
            f"Meditating is Mental Resolve. Comforts give up to {tables.MOST_COMFORT} bonus steps, "
            f"and triggers up to {tables.MOST_TRIGGERS} penalty steps. A success restores "
            f"{_BY_DEGREE} by its degree, and a critical failure costs 1d4."
        ),
        Paragraph("The GM enters what rest or Telepathic Focus restores."),
        ruling(
            "The game names “ordinary” twice among meditation's results; we read the second as "
            "“good”. In downtime, meditating takes an activity. In a game session a player can "
            "start meditation, counsel and treatment once each in any hour of game time."
        ),
    )
    return Section("recovery", "Recovery", blocks)


def _helping(view: View) -> Section:
    patients = tuple((stage.name, signed(stage.depth)) for stage in tables.STAGES if stage.depth)
    amounts = listed((str(counsel_points(view, degree)) for degree in tables.DEGREES), "or")
    blocks = (
        Paragraph(
            "Counsel is an hour's talk with someone else, who rolls Psychology with their own "
            "stage's penalty. The patient's stage makes it harder, and comfort easier. A success "
            f"restores {amounts} WP by its degree; a critical failure costs the patient 1d4 − 1. "
            "It cannot be done during an encounter."
        ),
        Grid("The patient's stage", ("Stage", "Steps"), patients),
        Paragraph("The same check can treat a permanent effect instead."),
        ruling(
            "The GM sets the hours that an effect needs. Each successful treatment counts as one, "
            "the last is the cure, and WP are not touched."
        ),
        ruling(
            "In downtime, counsel and treatment take the patient's activity and not the helper's. "
            "Neither moves the clock. An encounter ends with the game session at the latest."
        ),
    )
    return Section("helping", "Counsel and treatment", blocks)
