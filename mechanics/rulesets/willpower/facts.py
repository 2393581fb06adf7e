from mechanics.facts import Mark, Telling

CHECKED = Telling("checked", "{name} {tries}: {outcome}.")
SHAKEN = Telling("shaken", "{name} is shaken.")
LOST = Telling("lost", "They lose {points} WP, leaving {left}.", average="WP lost")
NOTHING_LEFT = Telling("nothing_left", "They have no WP left to lose.")
REGAINED = Telling("regained", "They regain {points} WP, reaching {now}.", average="WP regained")
ALREADY_FULL = Telling("already_full", "They have no WP to regain.")
STAGE_REACHED = Telling("stage_reached", "They are now {stage}.")
ENCOUNTER_BEGAN = Telling("encounter_began", "The party is in an encounter.")
ENCOUNTER_ENDED = Telling("encounter_ended", "The encounter is over.")

EPISODE_BEGAN = Telling(
    "episode_began",
    "{name} is Shattered. An episode begins, and the GM takes over.",
    mark=Mark.BREAK,
    chance="Episode",
)
EPISODE_ENDED = Telling("episode_ended", "{name}'s episode passes.", invites=True)
MARKED = Telling("marked", "It will leave {effects}.", chance="Permanent effect")
PROPOSED = Telling("proposed", "A permanent effect is proposed for {name}: {effect}.")
NOT_AGREED = Telling("not_agreed", "The GM asks for another effect for {name} than {effect}.")
GAINED = Telling(
    "gained",
    "{name} now lives with {effect}. A cure takes {hours} of successful treatment.",
    mark=Mark.DISORDER,
)
EARNED = Telling("earned", "{name} earns {points} XP for a month's roleplay, and has {xp}.")

BACKFIRED = Telling("backfired", "It stirs up more than it settles.", chance="Backfire")
FOCUSED = Telling("focused", "{name} is steadied by Telepathic Focus.")
RECOVERED = Telling("recovered", "{name} recovers.")
OFFERED_COUNSEL = Telling("offered_counsel", "{name} offers to talk things through with {patient}.")
OFFERED_TREATMENT = Telling("offered_treatment", "{name} offers to treat {patient}'s {effect}.")
PROGRESSED = Telling("progressed", "That makes {treated} of the {hours} hours that a cure takes.")
CURED = Telling("cured", "{name} is free of {effect}.", mark=Mark.CURE, chance="Cured")
