from mechanics.facts import Mark, Telling

TIME_PASSED = Telling("time_passed", "Time passes: {span}.", open=True)
SESSION_STARTED = Telling("session_started", "Game session {number} begins.", open=True)
SESSION_ENDED = Telling("session_ended", "Game session {number} ends.", open=True)
CLIFFHANGER = Telling("cliffhanger", "Game session {number} ends on a cliffhanger.", open=True)
DOWNTIME_OPENED = Telling("downtime_opened", "Downtime opens, with {activities} each.", open=True)
ENTERING_LATER = Telling("entering_later", "It was played on {day}.", open=True)
GRANTED = Telling("granted", "{They:get} {activities} more.", open=True)

ASKED = Telling("asked", "The GM asks {them} to roll ({action}).", open=True)
KEPT_BACK = Telling("kept_back", "The GM describes it without telling the player.", open=True)
LAPSED = Telling("lapsed", "“{action}” is no longer asked of {them}.", open=True)
CANCELLED = Telling("cancelled", "The GM cancels “{action}” for {them}.", open=True)
DECLINED = Telling("declined", "{They:decline} “{action}”.", open=True)
STATE_ENDED = Telling("state_ended", "That is over for {them} ({state}).", open=True)

JOINED = Telling("joined", "{They:join} the story.", open=True)
ARRIVED_WITH = Telling("arrived_with", "{They} already {verb:live} with {disorder}.", open=True)
DIED = Telling("died", "{They:die}.", open=True, mark=Mark.MOMENT)
RETIRED = Telling("retired", "{They:retire}.", open=True, mark=Mark.MOMENT)
EPITAPH = Telling("epitaph", "“{epitaph}”", open=True)
RETURNED = Telling("returned", "{They:return} to play.", open=True, mark=Mark.MOMENT)
WENT_AWAY = Telling("went_away", "{They:are} away for now.", open=True)
CAME_BACK = Telling("came_back", "{They:are} back at the table.", open=True)

CHANGED = Telling("changed", "{owner}: {what} changes from {before} to {after}.", open=True)
REWRITTEN = Telling("rewritten", "{owner}: {what} is now {after}.", open=True)
SCORE_CHANGED = Telling("score_changed", CHANGED.sentence)

BOND_ADDED = Telling("bond_added", "{They:have} a bond with {bond}.", open=True)
BOND_ADDED_AT = Telling(
    "bond_added_at", "{They:have} a bond with {bond} (strength {strength}).", open=True
)
BOND_RETIRED = Telling("bond_retired", "{Their} bond with {bond} is set aside.", open=True)
DISORDER_GIVEN = Telling(
    "disorder_given", "{They} now {verb:live} with {disorder}.", open=True, mark=Mark.DISORDER
)
DISORDER_REMOVED = Telling(
    "disorder_removed", "{They:are} free of {disorder}.", open=True, mark=Mark.CURE
)

# The site does these itself, outside any rule.
CAMPAIGN_BEGAN = Telling("campaign_began", "The campaign of {game} begins.", open=True)
GAME_CHANGED = Telling("game_changed", "The campaign now plays {game}.", open=True)
RULES_CHANGED = Telling("rules_changed", "The GM changes the rules.", open=True)
RULE_CHANGED = Telling("rule_changed", "{what}", open=True)
SCORE_ADAPTED = Telling("score_adapted", "{what}")
MEMBER_JOINED = Telling("member_joined", "{member} joins the campaign.", open=True)
MEMBER_LEFT = Telling("member_left", "{member} leaves the campaign.", open=True)
MEMBER_REMOVED = Telling("member_removed", "The GM removes {member} from the campaign.", open=True)
MEMBER_DEMOTED = Telling("member_demoted", "{member} is now a player.", open=True)
NEW_OWNER = Telling("new_owner", "{member} now owns the campaign.", open=True)
NO_LONGER_AN_NPC = Telling("no_longer_an_npc", "{They:are} no longer an NPC.", open=True)
MEMBER_PROMOTED = Telling("member_promoted", "{member} is now a GM.", open=True)
HANDED_OVER = Telling("handed_over", "{They:are} now played by {member}.", open=True)
ROLLED_FREELY = Telling("rolled_freely", "{who} rolls {dice}: {total}.", open=True)
ROLLED_FOR = Telling("rolled_freely_for", "{who} rolls {dice} for “{reason}”: {total}.", open=True)
UNDONE = Telling("undone", "Undone: {what}", veiled="Undone: {veiled}")
REINSTATED = Telling("reinstated", "Stands after all: {what}", veiled="Stands after all: {veiled}")
STRUCK = Telling("struck", "The GM strikes an earlier event as a mistake.", open=True)
OWED_AGAIN = Telling("owed_again", "“{action}” is waiting for {them} again.", open=True)
STATE_RESUMED = Telling("state_resumed", "This holds for {them} again: {state}.", open=True)
DISORDER_RESUMED = Telling(
    "disorder_resumed", "{They} still {verb:live} with {disorder}.", open=True
)
PUT_BACK = Telling("put_back", "What the rules had noted of it is put back.")
