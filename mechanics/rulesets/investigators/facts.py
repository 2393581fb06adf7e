from mechanics.facts import Mark, Telling

BREAKING = "Bout or worse"

_TESTED = "{They:make} a SAN test."
FACED = Telling(
    "faced", "{They:face} a shock ({loss}).", heading="A shock ({loss})", veiled=_TESTED
)
FACED_CREATURE = Telling(
    "faced_creature",
    "{They:face} a horror: {creature} ({loss}).",
    heading="{creature} ({loss})",
    veiled=_TESTED,
)
STRUCK = Telling("cannot_look_away", "There is no looking away for {them}.", open=True)
HELD = Telling("held", "{They:hold} steady.")
USED_TO_IT = Telling(
    "used_to_it", "{They:have} seen its like before ({rolled} is cut to {points})."
)
SHAKEN = Telling("shaken", "{They:are} shaken (SAN down {points}, to {left}).", average="SAN lost")
FLINCHED = Telling("flinched", "For a moment {their} body acts on its own.", invites=True)
SINKING_IN = Telling("sinking_in", "It may yet dawn on {them} what it meant.", open=True)
SHUT_OUT = Telling("shut_out", "{Their} mind shuts the memory out.", open=True)
UNDERSTOOD = Telling("understood", "{They:understand} what {they} saw.", open=True)
TEMPORARILY_INSANE = Telling(
    "temporarily_insane",
    "The world stops making sense to {them} (temporary insanity, for {span}).",
    open=True,
)
INDEFINITELY_INSANE = Telling(
    "indefinitely_insane",
    "It is more than {they} can bear in one day (indefinite insanity).",
    open=True,
    chance="Indefinite insanity",
)
BOUT_COMING = Telling(
    "bout_coming", "{They:lose} {their} grip.", open=True, mark=Mark.BREAK, chance=BREAKING
)
LOST = Telling(
    "lost",
    "Nothing is left to hold {them}, and {they:are} lost for good.",
    open=True,
    mark=Mark.BREAK,
    chance=BREAKING,
)
INSIGHT = Telling(
    "insight", "Something of the truth stays with {them} (Mythos up {points}, to {now}).", open=True
)
CAPPED = Telling("capped", "It leaves less room for {their} old self (SAN falls to {now}).")

BOUT = Telling("bout", "A bout takes {them} ({entry}, for {span}). {what}", open=True, invites=True)
OWN_BOUT = Telling("own_bout", "A bout takes {them} (for {span}).", open=True, invites=True)
CALMED = Telling("calmed", "{They:come} back to {themself}.", open=True)
GAINED = Telling(
    "gained",
    "It leaves its mark on {them} ({disorder}).",
    open=True,
    mark=Mark.DISORDER,
    chance="{disorder}",
)
NAMED = Telling("named", "{They:put} a name to it: {disorder}.", open=True)
CURED = Telling("cured", "{They:are} free of {disorder}.", open=True, mark=Mark.CURE)

RESTED = Telling("rested", "{They:sleep} somewhere safe.", heading="A safe night", open=True)
NEW_DAY = Telling(
    "new_day",
    "A new day begins for {them} (the limit is {limit}).",
    veiled="{They:wake} to a new day.",
)
CHAPTER_ENDED = Telling("chapter_ended", "{They:put} a chapter behind {them}.", open=True)
RECOVERED = Telling(
    "recovered",
    "The world makes sense to {them} again ({insanity} insanity ends).",
    open=True,
    mark=Mark.CURE,
    chance="Insanity ends",
)
REWARDED = Telling("rewarded", "{They:take} heart.", open=True)
REGAINED = Telling(
    "regained", "{They:feel} steadier (SAN up {points}, to {now}).", average="SAN regained"
)
IN_CARE = Telling("in_care", "{They:spend} a month in {place}.", open=True)
IN_ANALYSIS = Telling("in_analysis", "{They:spend} a month in analysis.", open=True)
TURNED_HOME = Telling("turned_home", "{They:turn} to what matters most.", open=True)
TURNED_TO = Telling("turned_to", "{They:turn} to {bond}.", open=True)
NO_PROGRESS = Telling("no_progress", "It does {them} no good.")
SET_BACK = Telling("set_back", "It goes badly wrong.")
SOURED = Telling("soured", "That part of {their} life turns sour.", invites=True)

PUSHED = Telling("pushed", "It was a second try, and it paid off.", open=True)
PUSHED_IN_VAIN = Telling(
    "pushed_in_vain", "It was a second try, and the GM says what failing costs.", open=True
)
