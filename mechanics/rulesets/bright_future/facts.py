from mechanics.facts import Mark, Telling

_FACES = "{name} makes a stability save."
FACED = Telling("faced", "{name} faces a threat to {aspect} ({level}).", veiled=_FACES)
FACED_ENTRY = Telling("faced_entry", "{name} faces: {entry} ({aspect}, {level}).", veiled=_FACES)
HELD = Telling("held", "They hold steady.")
LOST = Telling("lost", "They lose {points} {aspect}, leaving {left}.", average="Stability lost")
NOTHING_LEFT = Telling("nothing_left", "They have no {aspect} left to lose.")
CHANGED_A_LITTLE = Telling("changed_a_little", "It changes them a little.", invites=True)
SNAPPED = Telling(
    "snapped", "{name} snaps: {aspect} gives way.", open=True, mark=Mark.BREAK, chance="Snap"
)

BURIED = Telling("buried", "{name} buries it, for now.", open=True)
BLAMING = Telling("blaming", "{name} looks for someone to blame.", open=True)
FROZE = Telling("froze", "{name} freezes.", open=True)
FOUGHT = Telling("fought", "{name} lashes out, for {minutes} minutes.", open=True)
FLED = Telling("fled", "{name} flees, for {minutes} minutes.", open=True)
CALMED = Telling("calmed", "{name} comes back to themself.", open=True)
STILL_FROZEN = Telling("still_frozen", "{name} is still frozen.", open=True)
BLAMED = Telling(
    "blamed",
    "{name} blames {bond}. The bond falls from {before} to {after} ({band}).",
    open=True,
    mark=Mark.MOMENT,
    average="Strength lost",
)

RESTED = Telling("rested", "{name} takes a short rest.", open=True)
CATCHES_UP = Telling("catches_up", "The snap catches up with them.", open=True)
GAINED = Telling(
    "gained", "{name} now lives with {issue} ({severity}).", open=True, mark=Mark.DISORDER
)
CURED = Telling("cured", "{name} is free of {issue}.", open=True, mark=Mark.CURE)
CRAVED = Telling("craved", "{name} feels the craving, and {means} feed it.", open=True)
RESISTED = Telling("resisted", "They resist it.")
GAVE_IN = Telling("gave_in", "They give in.")
CHECKED = Telling("checked", "{name} {verdict} a roll of {ability}.", open=True)

RECUPERATED = Telling("recuperated", "{name} spends time recuperating.", open=True)
REGAINED = Telling("regained", "{name} regains {points} {aspect}, reaching {now}.")
TENDED = Telling(
    "tended", "{name} makes time for {bond}. The bond grows to {strength} ({band}).", open=True
)
