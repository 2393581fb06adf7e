from dataclasses import replace

from mechanics.drawing import Grid
from mechanics.gametime import duration
from mechanics.rulebook import Paragraph, Section, base, ruling
from mechanics.rulesets.strands import skills, tables
from mechanics.rulesets.strands.sheet import View
from mechanics.tables import Shown
from mechanics.wording import counted, listed, signed


def rulebook(view: View) -> list[Section]:
    return [
        _tracks(),
        _hits(view),
        _conceding(),
        _healing(view),
        _ladder(),
        _fate(),
        skills.SECTION,
    ]


def _tracks() -> Section:
    pairs = listed(
        f"{tables.SKILLS[track.skill]} for {track.name}" for track in tables.TRACKS.values()
    )
    rows = tuple((signed(least), str(boxes)) for least, boxes in tables.BOXES.items())
    blocks = (
        Paragraph(
            "Stress is close calls and tiredness, and it is kept on three tracks. A skill sets "
            f"the length of each: {pairs}."
        ),
        Grid("Boxes", ("From rating", "Boxes"), rows),
        ruling(
            "Ratings below 0 count as 0 here, and those above 5 as 5. If a track gets shorter, "
            "the marks that no longer fit are gone."
        ),
    )
    return Section("tracks", "Stress tracks", blocks)


def _hits(view: View) -> Section:
    shown: Shown[tables.Severity] = {
        "Severity": lambda each: each.name,
        "Soaks": lambda each: each.soak,
    }
    marking = (
        "With this campaign's option, the rest of the hit marks that many more boxes."
        if view.options.cumulative
        else "The rest of the hit marks the box with its number and every box below. If that "
        "box is taken, the first free one is marked instead."
    )
    blocks = (
        Paragraph(
            "A player who is hit can take consequences on that track, and gives each a phrase. "
            "Each makes the hit smaller. Soaking more than the hit is allowed, but gains nothing."
        ),
        tables.CONSEQUENCE_NUMBERS.grid(view, shown),
        Paragraph(
            f"Every track has a slot for one consequence, and {tables.FLOATING_SLOTS} floating "
            "slots go wherever they are needed. No track has two of the same severity. A slot "
            "stays filled until the healing is over."
        ),
        Paragraph("Nobody has more than one Extreme, and taking it costs a point of refresh."),
        ruling("That point never comes back, and with a refresh of 0 there is no Extreme to take."),
        base(
            f"{marking} A character who runs out of boxes is taken out. Filling the last box "
            "exactly leaves them standing."
        ),
    )
    return Section("hits", "Taking a hit", blocks)


def _conceding() -> Section:
    blocks = (
        Paragraph(
            "A player who takes a consequence can offer to leave the scene, and say how. If the GM "
            "agrees, the opponent gets what that implies and the player gets a fate point. The "
            "consequence is theirs whatever the answer."
        ),
        ruling(
            "There is no conceding to a hit that takes you out. Being out stops nothing on the "
            "site, and lasts until the GM ends it or the game session ends."
        ),
    )
    return Section("conceding", "Conceding", blocks)


def _healing(view: View) -> Section:
    shown: Shown[tables.Severity] = {
        "Severity": lambda each: each.name,
        "Difficulty unaided": lambda e: "Impossible" if e.against_self is None else e.against_self,
        "With a helper": lambda each: each.against_helper,
        "Usual time": lambda each: tables.LADDER[each.base_rung].name.capitalize(),
    }
    blocks = (
        ruling(
            f"All stress clears after {counted(view.options.rest_days, 'day')} of game time "
            "without taking a hit. Even a hit that is wholly soaked starts the count again."
        ),
        base("A test adds a skill to four Fate dice. Each point over the difficulty is a shift."),
        Paragraph(
            "A Health consequence heals by the patient's Might, or by a helper's Medicae, which is "
            "rolled with Science. Facilities count for both, and cybernetics only for Medicae."
        ),
        replace(tables.CONSEQUENCE_NUMBERS.grid(view, shown), label="Healing"),
        Paragraph(
            "Every shift makes the time one rung shorter, and every point short of the difficulty "
            "one rung longer. Once an Extreme has healed, the player rewrites an aspect."
        ),
        ruling(
            "The ladder's ends are the limits, so everything heals some day. A player tests each "
            "consequence once. The GM can test again, counting from the new roll, and the sooner "
            "date holds. Several consequences can heal at once, in a game session or in downtime."
        ),
        ruling(
            "Composure and Status heal by the same table: unaided with Will or Wealth, or with any "
            "skill of a helper's that fits. Cybernetics do nothing for them. A helper from the "
            "party, who may be the patient, rolls Science."
        ),
    )
    return Section("healing", "Rest and healing", blocks)


def _ladder() -> Section:
    rows = tuple(
        (str(number), rung.name.capitalize(), duration(rung.minutes))
        for number, rung in enumerate(tables.LADDER)
    )
    blocks = (
        base("Time is measured on a ladder of named spans."),
        ruling("The game clock needs a length for each, and these are ours."),
        Grid("The ladder", ("Rung", "Name", "On the clock"), rows),
    )
    return Section("ladder", "The time ladder", blocks)


def _fate() -> Section:
    blocks = (
        Paragraph("Players spend their own fate points, and the GM hands them out."),
        ruling(
            "A game session starts by topping fate points up to the refresh. Anyone who has more "
            f"keeps them, up to {tables.MOST_FATE_POINTS}."
        ),
    )
    return Section("fate", "Fate points", blocks)
