from collections.abc import Mapping
from itertools import groupby

from mechanics.drawing import Grid
from mechanics.rulebook import Paragraph, Section, base, ruling
from mechanics.rulesets.buried_secrets import tables
from mechanics.rulesets.buried_secrets.sheet import View
from mechanics.rulesets.buried_secrets.stability import consequences
from mechanics.tables import Shown
from mechanics.wording import counted, listed

BLADES_NOTICE = (
    "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product "
    "of One Seven Design, developed and authored by John Harper, and licensed for our use under "
    "the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/)."
)


def rulebook(view: View) -> list[Section]:
    return [
        _stress(view),
        _action_rolls(),
        _skills(),
        _fortune_rolls(),
        _conditions(view),
        _stability(),
        _overdoing(view),
        _harm(),
        _off_duty(),
        _heat(view),
        _xp(),
    ]


def _stress(view: View) -> Section:
    blocks = (
        base(
            "Roll a d6 for each die in the pool and keep the best. More than one six is a "
            "critical. An empty pool rolls two dice and keeps the worse, and is never a critical."
        ),
        base(
            f"Pushing yourself costs {tables.PUSH_STRESS} stress, and assisting "
            f"{tables.ASSIST_STRESS}. To resist, roll an attribute with any bonus dice, and mark "
            f"{tables.RESIST_STRESS} stress less the die you keep. On a critical, clear 1."
        ),
        base(
            f"The track has {counted(view.options.stress_boxes, 'box', 'boxes')}. An agent who "
            "reaches the last one wipes the track, carries nothing over, and takes a condition."
        ),
    )
    return Section("stress", "Stress", blocks)


def _action_rolls() -> Section:
    costs = tuple(
        (name.capitalize(), f"They do it, but {each.partial}.", f"They fail, and {each.bad}.")
        for name, each in tables.POSITIONS.items()
    )
    blocks = (
        base(
            "When an agent tries something dangerous, the GM names the position, which is how "
            f"much can go wrong, and the effect: {listed(tables.EFFECTS, 'or')}. Roll a die for "
            "each point of the action's rating. A teammate's help adds one, and so does a devil's "
            "bargain. A critical raises the effect by a level."
        ),
        _outcomes("Action rolls", tables.ACTION_OUTCOMES),
        Grid("Positions", ("Position", "Partial success", "Bad outcome"), costs),
        base(
            "An agent can push themselves for one more die, for one more level of effect, or to "
            f"act unaided with level 3 harm. Each costs {tables.PUSH_STRESS} stress and can be had "
            "once on a roll. The die for pushing and the die for a bargain do not add up."
        ),
        ruling(
            "The stress is marked before the dice fall. If it fills the track, the roll still "
            "counts, and the agent then takes a condition. When the GM asks for the roll, the "
            "player decides whether to push."
        ),
        ruling(
            "The sheet has no action ratings, so give the rating with each roll. Whoever helps "
            "marks their own stress. The GM hands out the consequences, and any XP for a "
            "desperate roll."
        ),
    )
    return Section("action-rolls", "Action rolls", blocks)


def _skills() -> Section:
    text = (
        "Action ratings, from 0 to 4, can be kept on the sheet as skills. Rolling one is an action "
        "roll with that rating. One that is not on the sheet is 0."
    )
    return Section("skills", "Action ratings", (Paragraph(text),))


def _fortune_rolls() -> Section:
    blocks = (
        base(
            "A fortune roll settles what is uncertain but puts nobody in danger. Take the dice "
            "from whichever rating fits, or one die for sheer luck. Add one for each big "
            "advantage, and drop one for each big drawback. An agent can push for one more."
        ),
        _outcomes("Fortune rolls", tables.FORTUNE_OUTCOMES),
    )
    return Section("fortune-rolls", "Fortune rolls", blocks)


def _outcomes(title: str, names: Mapping[str, str]) -> Grid:
    rows = tuple((dice, names[key]) for key, dice in tables.OUTCOME_DICE.items())
    return Grid(title, ("Kept die", "Outcome"), rows)


def _conditions(view: View) -> Section:
    blocks = (
        base(
            "The player picks a condition that the agent does not have yet, and it never goes "
            f"away. On reaching {tables.LAST_CONDITION}, the agent retires."
        ),
        tables.CONDITIONS.grid(view),
        ruling(
            "If the list has nothing left to offer, the player names a condition of their own. "
            "It counts like any other, as does one that the GM invents."
        ),
    )
    return Section("conditions", "Conditions", blocks)


def _stability() -> Section:
    blocks = (
        Paragraph(
            "Every agent has something that keeps them steady. Pick its kind, say exactly what it "
            "is, and name a supporter: the person, thing or place without which it would not work."
        ),
        Grid("Sources", ("Source", "What it is", "Who might help"), tuple(tables.SOURCES.values())),
        Paragraph(
            "Seeking stability takes an activity. Describe the scene, roll your lowest attribute, "
            "and clear as much stress as the die you keep. A critical is just a six here."
        ),
        Paragraph(
            "Ways of coping can be harmful, and may be close to home for someone at the table. "
            "The safety tools are there for that."
        ),
    )
    return Section("stability", "Sources of stability", blocks)


def _overdoing(view: View) -> Section:
    rows = tuple((each.label, each.help) for each in consequences(view))
    blocks = (
        Paragraph(
            "If the die is higher than the stress you had, you overdo it and choose the price. An "
            "exact match is safe. With no stress at all, you overdo it every time."
        ),
        Grid("Prices", ("Choice", "What happens"), rows),
        ruling(
            f"Being lost lasts {counted(view.options.lost_weeks, 'week')}. Meanwhile the agent "
            "can do nothing, and their player may take up another. Their prompts keep, and they "
            "are still given activities. The crew's heat and entanglements go on without them."
        ),
    )
    return Section("overdoing", "Overdoing it", blocks)


def _harm() -> Section:
    slots = tuple((str(level), each.name, str(each.slots)) for level, each in tables.HARM.items())
    ticks = tuple(
        (", ".join(map(str, dice)), str(gained))
        for gained, dice in groupby(tables.RECOVERY_TICKS, tables.RECOVERY_TICKS.get)
    )
    blocks = (
        Grid("Harm", ("Level", "Name", "Slots"), slots),
        base(
            "Harm with no free slot at its level counts as the next level up. At level "
            f"{tables.FATAL} it is fatal. Any new harm empties the healing clock."
        ),
        base(
            "Recovering takes an activity, and the healer's dice say how far the clock moves. "
            f"Each time it reaches {tables.CLOCK_TICKS} ticks it starts again, and all harm goes "
            "down a level, which ends level 1 harm. Once no harm is left, neither are any ticks."
        ),
        Grid("Recovery", ("Kept die", "Ticks"), (*ticks, ("Critical", str(tables.CRITICAL_TICKS)))),
    )
    return Section("harm", "Harm and recovery", blocks)


def _off_duty() -> Section:
    blocks = (
        Paragraph(
            f"An agent who stayed home from the mission clears {tables.OFF_DUTY_STRESS} stress and "
            f"gains {counted(tables.OFF_DUTY_TICKS, 'healing tick')}, once in that downtime. "
            "Nothing is rolled, and they cannot overdo it."
        ),
        ruling("This replaces all their activities, so it is too late once they have spent one."),
    )
    return Section("off-duty", "Off duty", blocks)


def _heat(view: View) -> Section:
    shown: Shown[tables.Entanglement] = {
        "Heat and kept die": lambda row: row.name,
        "Entanglement": lambda row: " or ".join(filter(None, (row.first, row.second))),
    }
    blocks = (
        base(
            f"Heat and threat belong to the whole crew. Each {tables.HEAT_BOXES} heat is traded "
            f"for a point of threat. Threat goes no higher than {tables.LAST_THREAT}, where the "
            "crew is finished; the site tells you so, and lets you play on."
        ),
        base(
            "For an entanglement, the GM rolls a die for each point of threat and looks under the "
            "present heat, or simply selects one. Where a row has two names, the GM picks."
        ),
        tables.ENTANGLEMENTS.grid(view, shown),
    )
    return Section("heat", "Heat and entanglements", blocks)


def _xp() -> Section:
    blocks = (
        Paragraph("After a game session, each player is asked whether their source came into it."),
        ruling(
            "A yes is worth 1 XP, or 2 if it happened often. The question does not pile up, and "
            "is not put to NPCs or to agents who are lost or away."
        ),
    )
    return Section("xp", "Experience", blocks)
