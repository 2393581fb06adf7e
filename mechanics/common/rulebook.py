"""The part of the rules page that holds for every game. All of it is our ruling."""

from mechanics.rulebook import Section, ruling

SECTIONS = (
    Section(
        "sessions",
        "Game sessions and downtime",
        (
            ruling(
                "Play alternates between game sessions and downtime. When the GM ends a game "
                "session, each character gets activities to spend, if the game has any. The next "
                "start takes away what was not spent, and resets whatever is counted per session."
            ),
            ruling(
                "A cliffhanger merely pauses the story: nothing ends, and there is no downtime."
            ),
        ),
    ),
    Section(
        "time",
        "Game time",
        (
            ruling(
                "The clock stands still until the GM moves it. Timers and prompts that lie on the "
                "way take effect one after another, each at its own minute."
            ),
        ),
    ),
    Section(
        "progress-clocks",
        "Clocks and reminders",
        (
            ruling(
                "A progress clock is a circle of segments for something that is drawing near. The "
                "GM ticks it, or sets it to tick as game time passes. A full clock stops, and the "
                "GM says what comes of it. If it is ticked back, its time starts again from then."
            ),
            ruling("A reminder is told when game time reaches it. Either can be the GM's secret."),
        ),
    ),
    Section(
        "prompts",
        "Prompts",
        (
            ruling(
                "A prompt is something that a player or the GM owes, now or at a game time. Those "
                "of one kind are taken oldest first. The GM can answer or cancel any of them; "
                "cancelling also lifts a state that nothing else would end."
            ),
            ruling("A player settles bad news, such as a snap or a hit, before doing more."),
        ),
    ),
    Section(
        "alone",
        "Players on their own",
        (
            ruling(
                "With no game session running, a player can answer prompts, spend activities, "
                "start a healing, keep their sheet up to date and write. The site rolls the dice "
                "unless the GM allows typed ones. Bonuses come from a party member's sheet or "
                "from the conditions that the GM set, never from the player."
            ),
            ruling("After six real hours without the GM, players find a game session paused."),
        ),
    ),
    Section(
        "edits",
        "Changes by hand",
        (
            ruling(
                "Players keep their own level, abilities and skills, and add bonds. Current "
                "scores, the strength of a bond and disorders are the GM's to change. No edit sets "
                "off a rule, and neither does joining the campaign already worn down."
            ),
        ),
    ),
    Section(
        "counters",
        "Skills and counters",
        (
            ruling(
                "Any sheet can have skills, and counters such as hit points or cash. Their names "
                "are matched ignoring case. A counter stops at 0 and at its maximum, and triggers "
                "nothing."
            ),
            ruling("A roll that only the GM may read marks no skill, since the mark would show."),
        ),
    ),
    Section(
        "leaving",
        "Leaving play",
        (
            ruling(
                "A character who dies or retires loses their prompts, timers and activities. What "
                "the whole crew owes remains. A character who is only away gets no activities, "
                "unless the GM keeps them for their return."
            ),
        ),
    ),
)
