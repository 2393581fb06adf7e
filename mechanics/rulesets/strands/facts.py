from mechanics.facts import Mark, Telling

HIT = Telling("hit", "{name} is hit for {stress} {track} stress.")
ABSORBED = Telling("absorbed", "{name} takes the {track} hit of {stress}.")
CONSEQUENCE = Telling(
    "consequence", "It leaves a consequence: {consequence} ({severity}).", mark=Mark.DISORDER
)
BURNED = Telling("burned", "Their refresh falls to {refresh}, for good.")
SOAKED = Telling("soaked", "No stress gets through.")
MARKED = Telling("marked", "{track} is marked up to box {marked} of {boxes}.")
TAKEN_OUT = Telling(
    "taken_out", "{track} overflows. {name} is taken out.", mark=Mark.BREAK, chance="Taken out"
)
OFFERED = Telling("offered", "They offer to concede.")
OFFERED_TERMS = Telling("offered_terms", "They offer to concede: “{terms}”")
CONCEDED = Telling("conceded", "{name} concedes, and earns a fate point.", mark=Mark.MOMENT)
NOT_CONCEDED = Telling("not_conceded", "The GM turns down {name}'s concession.")
BACK_IN = Telling("back_in", "{name} is back in the story.")

RESTED = Telling("rested", "{name} has rested, and their stress tracks are clear.")
SELF_CARE = Telling("self_care", "{name} tries to get over “{consequence}” unaided.")
TREATED = Telling("treated", "{name} is treated for “{consequence}”.")
TREATED_BY = Telling("treated_by", "{helper} treats {name} for “{consequence}”.")
SELF_TREATED = Telling("self_treated", "{name} treats their own “{consequence}”.")
WILL_HEAL = Telling("will_heal", "It will take {time} (rung {rung}), until {moment}.")
NO_SOONER = Telling("no_sooner", "That would take {time}, so the earlier test stands.")
HEALED = Telling("healed", "{name} has recovered from “{consequence}”.", mark=Mark.CURE)
ASPECT_REPLACED = Telling(
    "aspect_replaced", "{name} has changed: “{old}” becomes “{new}”.", mark=Mark.MOMENT
)
ASPECT_GAINED = Telling("aspect_gained", "{name} has a new aspect: “{new}”.", mark=Mark.MOMENT)
ASPECT_UNSTATED = Telling("aspect_unstated", "{name} is not who they were.", mark=Mark.MOMENT)

SPENT = Telling("spent", "{name} spends {points}, leaving {now}.")
GAINED = Telling("gained", "{name} gains {points}, and has {now}.")
REFRESHED = Telling("refreshed", "{name}'s fate points refresh to {now}.")
