from mechanics.facts import Mark, Telling

STRAINED = Telling("strained", "{name} feels the strain.")
RESISTED = Telling("resisted", "{name} resists with {attribute}.")
NO_COST = Telling("no_cost", "It costs them nothing.")
MARKED = Telling("marked", "They mark {points} stress, reaching {now}.", average="Stress marked")
MARKED_LAST = Telling("marked_last", "They mark {points} stress.", average="Stress marked")
OVERWHELMED = Telling(
    "overwhelmed",
    "It is too much. The track fills and clears, and {name} must take a condition.",
    mark=Mark.BREAK,
    chance="Condition",
)
CLEARED = Telling(
    "cleared", "They clear {points} stress, leaving {left}.", average="Stress cleared"
)
NO_STRESS = Telling("no_stress", "They have no stress to clear.")
CONDITION = Telling("condition", "{name} takes a condition: {condition}.", mark=Mark.DISORDER)
LAST_CONDITION = Telling(
    "last_condition", "That is one condition too many. {name} retires.", mark=Mark.MOMENT
)

HARMED = Telling("harmed", "{name} suffers level {level} harm: {harm}.")
MOVED_UP = Telling("moved_up", "With no slot free there, it becomes level {level}.")
TICKS_WIPED = Telling("ticks_wiped", "Their healing starts over.")
KILLED = Telling("killed", "{name} dies of it.", mark=Mark.MOMENT, chance="Death")
TREATED = Telling("treated", "{name} has their wounds seen to.")
TICKED = Telling("ticked", "The healing clock gains {ticks}.", average="Healing ticks")
EASED = Telling("eased", "The clock fills, and every harm eases by a level.", chance="Harm eases")
MENDED = Telling("mended", "{name} is free of harm.", mark=Mark.CURE, chance="All harm healed")
OFF_DUTY = Telling("off_duty", "{name} sat this mission out.")

SOUGHT = Telling("sought", "{name} seeks stability in {source}.")
OVERDID = Telling("overdid", "They overdo it.", mark=Mark.MOMENT, chance="Overdoing it")
TROUBLE = Telling("trouble", "{name} brings trouble home: the crew faces an extra entanglement.")
BRAGGED = Telling("bragged", "{name} brags where the wrong people can hear.")
WENT_MISSING = Telling("went_missing", "{name} is lost to it for {span}.", mark=Mark.MOMENT)
RESURFACED = Telling("resurfaced", "{name} turns up again.", mark=Mark.MOMENT)
TAPPED = Telling("tapped", "{name} has tapped out their source, and needs a new one.")
NEW_SOURCE = Telling("new_source", "{name} now finds stability in {source}.", mark=Mark.MOMENT)
SUPPORTED = Telling("supported", "Their supporter is {supporter}.")
XP_EARNED = Telling("xp_earned", "{name} earns {points} XP for playing to their source.")
NO_XP = Telling("no_xp", "{name} earns no XP for their source this time.")

HEAT_ROSE = Telling("heat_rose", "The crew gains {points} heat.")
HEAT_FELL = Telling("heat_fell", "The crew sheds {points} heat.")
HEAT_STANDS = Telling("heat_stands", "Heat stands at {heat}.")
THREAT_ROSE = Telling(
    "threat_rose", "Threat rises to {threat}.", mark=Mark.MOMENT, chance="Threat rises"
)
CREW_ENDED = Telling("crew_ended", "At threat {threat}, the crew is finished.", mark=Mark.MOMENT)
ENTANGLED = Telling("entangled", "The crew's entanglement: {entanglement}.")
ENTANGLED_EITHER = Telling("entangled_either", "The crew's entanglement: {names}, as the GM picks.")
