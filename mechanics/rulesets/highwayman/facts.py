from mechanics.facts import Mark, Telling

FOUGHT = Telling(
    "fought", "{name} comes out of a fight with {own} on their side and {enemy} on the other."
)
NOBODY_DIED = Telling("nobody_died", "{name} comes out of a fight in which nobody died.")
INJURED = Telling("injured", "{name} suffers {injuries}.")
REVIVED = Telling("revived", "{name} dies, and is brought back.", mark=Mark.MOMENT)
IN_THE_MEDIA = Telling("in_the_media", "{name} gets the attention of the media.")
IMPLANTED = Telling("implanted", "{name} has cyberware fitted: {implant}.")
HUMANITY_LOST = Telling(
    "humanity_lost", "They lose {points} Humanity, leaving {left}.", average="Humanity lost"
)
GAINED = Telling(
    "gained", "They gain {points} psychosis, reaching {now}.", average="Psychosis gained"
)
AT_THE_LIMIT = Telling("at_the_limit", "Their psychosis can rise no further.")
HELD = Telling("held", "They hold together.")
BROKE = Telling(
    "broke",
    "It is too much: a disorder takes hold, from the {tier} table.",
    mark=Mark.BREAK,
    chance="{tier} disorder",
)
AFFLICTED = Telling(
    "afflicted", "{name} now lives with this: {disorder}.", mark=Mark.DISORDER, invites=True
)
UNWRITTEN = Telling("unwritten", "That table has nothing to give, so the group writes its own.")

WEEK_PASSED = Telling("week_passed", "{name} gets through week {week}.")
THERAPY_FOR_POINTS = Telling("therapy_for_points", "They pay {fee} for therapy.")
THERAPY_FOR_DISORDER = Telling(
    "therapy_for_disorder", "They pay {fee} for therapy, to work on “{disorder}”."
)
NO_RELIEF = Telling("no_relief", "It brings no relief.")
SHED = Telling("shed", "They shed {points} psychosis, leaving {left}.", average="Psychosis shed")
PASSED = Telling("passed", "They make no attempt to shake off a disorder.")
PERSISTS = Telling("persists", "“{disorder}” stays with them.")
CURED = Telling(
    "cured", "{name} is free of “{disorder}”.", mark=Mark.CURE, chance="Cured: {disorder}"
)

TALKED = Telling(
    "talked", "{name} deals with {other}. A gap of {gap} in Humanity adds {added} to the DC."
)

ENTRY_ADDED = Telling("entry_added", "“{entry}” joins the {tier} table.")
ENTRY_REMOVED = Telling("entry_removed", "“{entry}” leaves the {tier} table.")
FOLLOWS_ENTRY = Telling("follows_entry", "{name}'s “{disorder}” follows the change to its entry.")
OUTLASTS_ENTRY = Telling("outlasts_entry", "{name} still lives with “{disorder}”.")
