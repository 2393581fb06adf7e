from mechanics.drawing import Grid
from mechanics.gametime import duration
from mechanics.rulebook import Paragraph, Section, base, ruling
from mechanics.rulesets.bright_future import skills, tables
from mechanics.rulesets.bright_future.sheet import View


def rulebook(view: View) -> list[Section]:
    return [
        _stability(),
        _threats(view),
        _snapping(),
        _issues(view),
        skills.SECTION,
        _bonds(),
        *_closing(view),
    ]


def _stability() -> Section:
    rows = tuple(
        (
            aspect.name,
            aspect.meaning,
            f"{tables.ASPECT_BASE} + proficiency + {tables.ABILITIES[aspect.ability]} modifier",
        )
        for aspect in tables.ASPECTS.values()
    )
    blocks = (
        Paragraph("Stability comes in three aspects. Run out of any one, and the character snaps."),
        Grid("Aspects", ("Aspect", "Measures", "Maximum"), rows),
        Paragraph(
            "Whichever aspect is threatened, the save uses Charisma: a d20, plus the Charisma "
            "modifier, plus any save bonus, plus proficiency for those who have it."
        ),
        base(
            "An ability's modifier is half of what it exceeds 10 by, rounded down. Proficiency "
            "starts at +2 and goes up at levels 5, 9, 13 and 17. Meeting the DC is enough, and a "
            "natural 1 or 20 counts as its number. With advantage, take the better of two d20; "
            "with disadvantage, the worse; with both, roll one."
        ),
        ruling(
            "No maximum is below 1, and no score below 0. If a maximum moves, the character is "
            "still down by as many points as before, and does not snap from that."
        ),
    )
    return Section("stability", "Stability", blocks)


def _threats(view: View) -> Section:
    blocks = (
        tables.LEVELS.grid(view),
        tables.CATALOGUE.grid(view),
        Paragraph("Each failed save alters the character a little. Their player can say how."),
    )
    return Section("threats", "Threats", blocks)


def _snapping() -> Section:
    delay = duration(tables.LONG_TERM_DELAY)
    blocks = (
        Paragraph("When a loss ends with the aspect at 0, the player picks a response."),
        Grid(
            "Responses",
            ("Response", "What it does"),
            tuple((each.label, each.help) for each in tables.RESPONSES),
        ),
        Paragraph(
            f"Breaking a freeze is a stability save at DC {tables.UNFREEZE_DC}. Whatever the "
            f"response, a long-term issue arrives after {delay}, or sooner at a short rest."
        ),
        ruling(
            f"An empty aspect stays empty, so each further loss is a new snap. The {delay} count "
            "from the response. A snap that is not buried brings one Minor issue."
        ),
        ruling(
            "Freezing, fighting and fleeing replace one another, and a freeze does not outlast "
            "the game session. Blame lapses if no bond has any strength. The site shows these "
            "states and leaves playing them to you."
        ),
    )
    return Section("snapping", "Snapping", blocks)


def _issues(view: View) -> Section:
    dc = "a DC that the GM keeps" if view.veiled else f"DC {view.options.craving_dc}"
    blocks = (
        tables.ISSUES.grid(view),
        Paragraph("Failing against a craving with no way to feed it costs 1 Trauma."),
        ruling(
            f"A craving is a stability save at {dc}. Dysmorphia can "
            "hinder a stability save, and unspent uses carry into the downtime."
        ),
        ruling(
            "Only issues that you write yourselves can be held twice. An issue stays until the GM "
            "cures it, and may come back. The hit points that immune deficiency takes cover the "
            "lower Constitution too, and neither falls below 1."
        ),
    )
    return Section("issues", "Long-term issues", blocks)


def _bonds() -> Section:
    rows = tuple((band, str(least)) for least, band in tables.BOND_BANDS.items())
    blocks = (
        Paragraph(
            f"A bond's strength can reach {tables.BOND_BASE} + the Charisma modifier. A new one "
            "starts at that modifier, or at 1 if that is more."
        ),
        Grid("Bands", ("Band", "From strength"), rows),
        ruling(
            "Tending a bond takes an activity and adds 1. A Lost bond cannot be tended. One that "
            "is at or over the maximum stays as it is."
        ),
    )
    return Section("bonds", "Bonds", blocks)


def _closing(view: View) -> list[Section]:
    recovery = ruling(
        f"Recuperating takes an activity and gives back up to {view.options.downtime_points} "
        "points, shared among the aspects as the player likes. The GM can restore more at any time."
    )
    hidden = (
        Paragraph("With this option, the GM alone knows how near to a snap anyone is."),
        ruling(
            "Anything from which a score could be worked out is hidden with it: losses and gains, "
            "a threat's aspect, level and DC, whether the save succeeded, odds and charts. Players "
            "get the GM's description, their own dice and total, and every snap with what follows."
        ),
        ruling(
            "If players are told how they feel, they are steady while every aspect is above half, "
            "and shaken otherwise. Only the GM can then make an edit that moves a maximum, since "
            "the word would give the score away. Switching the option off uncovers the past as "
            "well."
        ),
    )
    return [
        Section("recovery", "Recovery", (recovery,)),
        Section("hidden", "Hidden Stability", hidden),
    ]
