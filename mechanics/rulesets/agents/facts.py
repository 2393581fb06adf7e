from mechanics.facts import Mark, Telling

_TESTED = "{Their} nerve is tested."
FACED = Telling(
    "faced",
    "{Their} nerve is tested ({source}, {loss}).",
    heading="A SAN test ({source}, {loss})",
    veiled=_TESTED,
)
FACED_ENTRY = Telling(
    "faced_entry",
    "{They:face} a threat: {entry} ({source}, {loss}).",
    heading="{entry} ({source}, {loss})",
    veiled=_TESTED,
)
UNBRACED = Telling(
    "unbraced",
    "{They:get} no chance to brace for it ({source}).",
    heading="A loss with no test ({source})",
    veiled="Something gets to {them}.",
)
NUMB = Telling("numb", "{They:have} seen too much of this to flinch.")
HELD = Telling("held", "{They:hold} steady.")
LOOMS = Telling("looms", "It gets to {them} ({points} SAN at stake).", veiled="It gets to {them}.")
ALONE = Telling("alone", "{They:carry} it alone.", open=True)
ALL_ALONE = Telling("all_alone", "Nobody leans on anyone, and the losses land.", open=True)
LEANED = Telling(
    "leaned",
    "{They:lean} on {bond}, who pays for it (bond {before} to {after}, WP down to {wp}).",
    open=True,
    mark=Mark.MOMENT,
)
LEANED_IN_VAIN = Telling(
    "leaned_in_vain",
    "{They:reach} for the thought of {bond}, and {verb:have} no strength to hold it (WP 0).",
    open=True,
    chance="All WP spent for nothing",
)
BOND_BROKE = Telling(
    "bond_broke",
    "What {they} had with {bond} is over.",
    open=True,
    mark=Mark.MOMENT,
    chance="The bond breaks",
    invites=True,
)
ABSORBED = Telling("absorbed", "That is enough to keep {them} whole.")
SHAKEN = Telling("shaken", "{They:are} shaken (SAN down {points}, to {left}).", average="SAN lost")
BROKE = Telling("broke", "It is too much.", open=True, mark=Mark.BREAK, chance="Breaking")
LOST = Telling(
    "lost",
    "Nothing is left of who {they:were}, and {they:are} not coming back.",
    open=True,
    chance="Lost for good",
)
INSANE = Telling("insane", "{They:lose} control.", open=True, chance="Temporary insanity")
PASSED_THE_POINT = Telling(
    "passed_the_point",
    "{They:have} reached {their} Breaking Point, and it will leave a disorder (the next is at "
    "{next}).",
    veiled="{They:have} reached {their} Breaking Point, and it will leave a disorder.",
    chance="New disorder",
)
MARKED = Telling("marked", "{They:grow} a little more used to {source} (mark {marks} of {of}).")
UNMARKED = Telling("unmarked", "{They:are} not used to {source} after all (marks erased).")
ADAPTED = Telling(
    "adapted",
    "From now on, {source} hardly touches {them}.",
    open=True,
    mark=Mark.MOMENT,
    chance="Adapting",
)
HARDENED = Telling(
    "hardened",
    "{They:are} harder to be near (CHA {before} to {after}, and every bond down {points}).",
    open=True,
)
RESIGNED = Telling(
    "resigned", "{They:stop} expecting to make a difference (POW {before} to {after}).", open=True
)

FLED = Telling("fled", "{They:run}, and {verb:keep} running.", open=True)
FOUGHT = Telling("fought", "{They:lash} out, and cannot stop.", open=True)
SANK = Telling("sank", "{They:sink} down, and {verb:go} still.", open=True)
RESPONSES = {"flee": FLED, "struggle": FOUGHT, "submit": SANK}
REPRESSED = Telling("repressed", "{They:force} it down.", open=True, chance="It passes")
NOT_REPRESSED = Telling("not_repressed", "It comes all the same.", open=True)
CALMED = Telling("calmed", "At last {they:come} back to {themself}.", open=True)

GAINED = Telling(
    "gained", "From now on, {they:live} with {disorder}.", open=True, mark=Mark.DISORDER
)
STRUCK_OUT = Telling("struck_out", "“{motivation}” no longer keeps {them} going.", open=True)
TRIGGERED = Telling("triggered", "{They:feel} an episode coming ({disorder}).", open=True)
ENDURED = Telling("endured", "{They:go} through an episode ({disorder}).", open=True, invites=True)
CURED = Telling(
    "cured", "{They:are} free of {disorder}.", open=True, mark=Mark.CURE, chance="A cure"
)

LOOKED_BACK = Telling("looked_back", "{They:think} over what went wrong.", open=True)
SPENT_WP = Telling("spent_wp", "{They:spend} {points} WP ({now} left).", open=True)

SLEPT = Telling("slept", "{They:get} a night's sleep (WP up {points}, to {now}).", open=True)
CAME_BACK_RESTED = Telling("came_back_rested", "{They:are} rested (WP {now}).", open=True)
SLEPT_RESTED = Telling("slept_rested", "{They:get} a night's sleep.", open=True)
REWARDED = Telling("rewarded", "Something has gone right for {them}.", open=True)
REGAINED = Telling(
    "regained", "{They:feel} steadier (SAN up {points}, to {now}).", average="SAN regained"
)
NO_STEADIER = Telling("no_steadier", "{They:feel} no steadier for it.")

CAME_HOME = Telling(
    "came_home", "Since {they:were} last home, the work has hurt {bonds}.", open=True
)
SHOWED_UP = Telling("showed_up", "{They:try} to be there for {bond}.", open=True, invites=True)
WENT_OUTDOORS = Telling(
    "went_outdoors", "{They:get} far away from everyone.", open=True, invites=True
)
PURSUED = Telling(
    "pursued", "{They:make} time for what keeps {them} going.", open=True, invites=True
)
REACHED_OUT = Telling("reached_out", "{They:try} to let {person} in.", open=True, invites=True)
TOLD_THE_TRUTH = Telling(
    "told_the_truth", "{They:tell} a therapist the truth.", open=True, invites=True
)
HELD_BACK = Telling(
    "held_back", "{They:see} a therapist, and {verb:leave} things out.", open=True, invites=True
)
STAYED_ON_THE_CASE = Telling(
    "stayed_on_the_case", "{They:cannot} leave the case alone.", open=True, invites=True
)
VALUABLE_CLUE = Telling("valuable_clue", "{They:find} a valuable clue.")
CLUE = Telling("clue", "{They:find} a clue.")
NO_CLUE = Telling("no_clue", "{They:find} no clue.")
FALSE_CLUE = Telling("false_clue", "{They:find} a false clue.")
CLUES = {"critical": VALUABLE_CLUE, "success": CLUE, "failure": NO_CLUE, "fumble": FALSE_CLUE}
STUDIED = Telling("studied", "{They:study} the unnatural.", open=True, invites=True)
SOURCE_HAS_A_PRICE = Telling(
    "source_has_a_price", "The GM gives the source's cost and gain with “Lose SAN”.", open=True
)
UNDERSTOOD = Telling(
    "understood", "{They:understand} more than before (Unnatural {before} to {after}).", open=True
)
PRACTISED = Telling("practised", "{They:put} in the hours.", open=True, invites=True)
TRAINED = Telling("trained", "{They:train} in {subject}.", open=True, invites=True)
CAME_TO_NOTHING = Telling("came_to_nothing", "Nothing comes of it.", open=True)
BOND_BEGAN = Telling(
    "bond_began", "{bond} matters to {them} now (bond {strength}).", open=True, mark=Mark.MOMENT
)
BOND_GREW = Telling(
    "bond_grew",
    "{They:are} closer to {bond} (bond {before} to {after}).",
    open=True,
    average="Bond gained",
)
BOND_FULL = Telling("bond_full", "{They:are} as close to {bond} as {they} can be.", open=True)
NEGLECTED = Telling(
    "neglected", "{bond} sees less of {them} (bond {before} to {after}).", open=True
)
QUARRELLED = Telling(
    "quarrelled", "It ends in a quarrel with {bond} (bond {before} to {after}).", open=True
)
