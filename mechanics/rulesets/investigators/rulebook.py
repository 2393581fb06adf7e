from mechanics.common.percentile import NOTATION
from mechanics.drawing import Grid
from mechanics.rulebook import Paragraph, Section, ruling
from mechanics.rulesets.investigators import skills, tables
from mechanics.rulesets.investigators.sheet import View


def rulebook(view: View) -> list[Section]:
    return [
        _sanity(),
        skills.SECTION,
        _losing(view),
        _day(),
        _insanity(),
        _bouts(view),
        _disorders(view),
        _recovery(),
        _downtime(),
        _hidden(),
    ]


def _sanity() -> Section:
    blocks = (
        Paragraph(
            f"SAN starts equal to POW. It can never be more than {tables.MOST_SAN} less Mythos. "
            "Bonds are the people and places that matter to an investigator, and have no strength."
        ),
        ruling("When the maximum falls, SAN falls with it. That is no loss, and triggers nothing."),
        Paragraph(
            "A test is a d100, which succeeds if it is equal to its target or under. 1 always "
            "succeeds, and 100 never does. A failure is a fumble on 100, or from "
            f"{tables.FUMBLE_FROM} up when the target is under {tables.SKILLED}."
        ),
    )
    return Section("sanity", "SAN and tests", blocks)


def _losing(view: View) -> Section:
    outcomes = (
        ("SAN is 0", "The investigator is lost, and leaves play"),
        ("The day's limit is reached, without indefinite insanity", "That begins, with a bout"),
        ("Already insane", "A bout"),
        (f"{tables.GREAT_SHOCK} or more at once", "A test against INT"),
    )
    blocks = (
        Paragraph(
            "A SAN test is against present SAN. A success costs the first amount of the loss, and "
            "a failure the second. A fumble costs the most that the second can give. Failing also "
            "means a moment's involuntary act, which the player can describe."
        ),
        Paragraph(NOTATION),
        Grid("After any loss, the first that fits", ("When", "What follows"), outcomes),
        Paragraph(
            "Investigators grow used to a creature. All that one of them loses to threats of one "
            "name is at most what the second amount can give, and a loss is cut to fit."
        ),
        tables.CREATURES.grid(view),
        ruling(
            "When someone close dies or is lost, the GM is offered a SAN test, and can change it."
        ),
    )
    return Section("losing", "Losing SAN", blocks)


def _day() -> Section:
    blocks = (
        Paragraph("Losing a fifth of one's SAN in one day brings indefinite insanity."),
        ruling(
            "That is a fifth of the SAN with which the day began, rounded down, and at least 1."
        ),
        ruling(
            "A day begins when the investigator is made, after a safe night, and when a game "
            "session starts after a downtime. Neither a cliffhanger nor the clock begins one."
        ),
    )
    return Section("day", "The day's limit", blocks)


def _insanity() -> Section:
    blocks = (
        Paragraph(
            f"After losing {tables.GREAT_SHOCK} or more at once, test INT. Failing shuts the "
            "memory out. Success brings a bout, and temporary insanity for d10 hours or until a "
            "safe night. Indefinite insanity takes its place, and does not pass with time. With "
            "either, every loss brings another bout."
        ),
        ruling(
            "The hours run from the test of INT. For someone who is insane by then, a success "
            "only brings a bout. Odds and forecasts assume that the test is rolled."
        ),
        Paragraph(
            f"Insanity that comes from the Mythos raises Mythos by {tables.FIRST_INSIGHT} the "
            f"first time, and by {tables.LATER_INSIGHT} each later time."
        ),
        ruling(
            "Going from temporary to indefinite insanity counts, and a further bout does not. For "
            f"someone who joins with Mythos {tables.FIRST_INSIGHT} or more, the first time is past."
        ),
    )
    return Section("insanity", "Insanity", blocks)


def _bouts(view: View) -> Section:
    blocks = (
        Paragraph(
            "Roll for an entry, counting from the top, and then a d10. Played at once, the bout "
            "lasts that many rounds, and the GM ends it. Summed up, it lasts that many hours. No "
            "SAN can be lost during a bout, and no activity begun."
        ),
        tables.BOUTS.grid(view),
        Paragraph(
            "These entries were written for Frayed, and the GM can retype them from their own "
            "book. The ninth leaves a phobia, and the tenth a mania."
        ),
        ruling(
            "A bout that is summed up lasts d10 hours whatever its entry. Ending a game session "
            "ends a bout. Entries that the table has ruled out are left off the die."
        ),
    )
    return Section("bouts", "Bouts", blocks)


def _disorders(view: View) -> Section:
    blocks = (
        Paragraph("The player names the subject of a phobia or a mania, and can have several."),
        tables.DISORDERS.grid(view),
        ruling("Delusions and the game's optional rules are left to the table."),
    )
    return Section("disorders", "Phobias and manias", blocks)


def _recovery() -> Section:
    text = (
        "The GM can reward any amount of SAN, up to the maximum. When a chapter ends, what has "
        "been lost to each creature counts 1 less, and the GM can end an insanity of either kind."
    )
    return Section("recovery", "Rewards and chapters", (Paragraph(text),))


def _downtime() -> Section:
    chances = ", or ".join(f"{p.chance} in {p.name.lower()}" for p in tables.PLACES.values())
    activities = (
        (
            "Care, for indefinite insanity",
            chances,
            "Regain d3. Passing a SAN test then ends the insanity",
            f"From {tables.FUMBLE_FROM} up, lose d6",
        ),
        ("Psychotherapy", "The analyst's skill", "Regain d3", "On a fumble, lose d6"),
        ("Self-help", "SAN", "Regain d6", "Lose 1, and that part of life sours"),
    )
    blocks = (
        Grid("Activities", ("Activity", "Target", "Success", "Otherwise"), activities),
        Paragraph(
            "Self-help with a key connection rolls a second tens digit, and keeps the lower "
            "reading. A success then also ends indefinite insanity."
        ),
        ruling(
            "A loss in an activity can leave an investigator lost, but counts toward no day and "
            "brings no insanity or bout."
        ),
        ruling(
            "The GM sets the place of care, the analyst's skill and whether key connections can be "
            "reached, and so decides when an analyst or a connection has been lost."
        ),
    )
    return Section("downtime", "Care, analysis and self-help", blocks)


def _hidden() -> Section:
    text = (
        "With this option SAN, the day's count, amounts, outcomes, odds and charts stay with the "
        "GM. Players still learn of insanity, bouts and Mythos, and know any dice that they type."
    )
    return Section("hidden", "Hidden SAN", (Paragraph(text),))
