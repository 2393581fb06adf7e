from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR
from mechanics.rulesets.willpower import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Story, Writing

CREW = CAPTAIN, DOCTOR, PIKE, WREN = ("Captain Ferreira", "Dr Osei", "Pike", "Wren Halloran")


def _check(who: str | tuple[str, ...], description: str, *dice: int, **inputs: int | str) -> Beat:
    return Beat("check", who, {"description": description, **inputs}, dice, ask=not dice)


def _ending(title: str, recap: str, **conditions: int) -> Beat:
    return Beat("end_session", inputs={"title": title, "recap": recap, **conditions})


RELAY = Story(
    "Silence at Tern Relay",
    "A rescue cutter answers a distress call that was sent eleven years ago.",
    pages=story_pages.RELAY,
    cast=(
        Newcomer(
            name=CAPTAIN,
            pronouns="she/her",
            skills={"Awareness": 12, "Leadership": 14},
            counters={"HP": (11, 11)},
            sheet={"will": 12, "training": "specialty", "rank": 2, "xp": 14},
            bonds=({"name": "Petrel, her cutter", "note": "Her first command, and her last."},),
            biography="Thirty years in the rescue service. Remembers everyone she was late for. "
            "This is her last tour, and she had hoped for a dull one.",
        ),
        Newcomer(
            name=DOCTOR,
            pronouns="he/him",
            skills={"Medical Science": 15},
            counters={"HP": (9, 9)},
            sheet={"will": 11, "psychology": 14, "perk": True, "xp": 9},
            bonds=({"name": "Abena, his daughter"},),
            biography="The ship's surgeon. Makes tea first and asks questions second. He records "
            "a bedtime story for his daughter every night, though she is now "
            "twenty-three.",
        ),
        Newcomer(
            name=PIKE,
            pronouns="he/him",
            skills={"Technical Science": 13},
            counters={"HP": (10, 10)},
            sheet={"will": 8, "training": "untrained", "spineless": 1, "xp": 11},
            bonds=({"name": WREN, "note": "Got him this berth, and covers for him."},),
            biography="A gifted engineer who signed on because rescue work sounded safe. He is "
            "frightened of most things, and mends them anyway.",
        ),
        Newcomer(
            name=WREN,
            pronouns="she/her",
            skills={"Awareness": 11, "System Operation": 13},
            counters={"HP": (10, 10)},
            sheet={"will": 10, "psychology": 9, "wp": 9, "xp": 12},
            bonds=({"name": "Dacey, from her old squad"},),
            disorders=({"kind": "hypervigilance", "note": "Always sits facing the hatch."},),
            biography="A boarding specialist, two years out of the marines. She counts the exits "
            "from every room, and has been told that she can stop.",
        ),
    ),
    beats=(
        Writing(
            "",
            "[[Tern Relay]] turns slowly in the dark. Every window is lit. The call has "
            "been going out for eleven years, and as the *Petrel* comes in range it "
            "stops in the middle of a word.",
        ),
        _check(
            CREW,
            "The voice on the distress call greets you by name. It says that it has "
            "kept your rooms warm.",
            9,
            14,
            3,
            2,
            11,
            4,
            5,
            2,
        ),
        Beat("wait", inputs={"minutes": 3 * HOUR}),
        Beat("encounter", inputs={"on": True}),
        _check(
            PIKE,
            "The lift doors close with Pike on the wrong side. The lights dim, and the "
            "speaker asks whether he would like to hear something from home.",
            20,
            5,
            2,
        ),
        _check(
            WREN,
            "Pike has stopped answering. The station suggests, pleasantly, that Wren "
            "put down the cutting torch.",
            12,
            4,
            kind="temper",
        ),
        Beat("encounter", inputs={"on": False}),
        Writing("", "[[The relay's mind]] is lonely, and means no harm by any of it.", Audience.GM),
        _ending(
            "Every window lit",
            "The *Petrel* docks at an empty station that knows them all. Pike spends forty "
            "minutes alone in a lift, and will not say what it told him.",
            comfort=1,
            typed_dice=True,
        ),
        Beat("counsel", PIKE, {"helper": f"@{DOCTOR}"}, [16, 3]),
        Beat("meditate", WREN, {}, [4, 3]),
        Beat("meditate", DOCTOR, {}, [9, 2, 3]),
        Writing(
            PIKE, "The doctor asked what I heard. I said *static*. It was my mother's kitchen."
        ),
        Beat("wait", inputs={"minutes": 2 * DAY}),
        Beat("start_session"),
        _check(
            CREW,
            "Forty places are laid for dinner, and four have your names. The other "
            "thirty-six are taken. The relay has gone on serving them every evening.",
            17,
            6,
            2,
            1,
            9,
            7,
            13,
            2,
        ),
        Beat(
            "lose",
            PIKE,
            {
                "points": 4,
                "text": "He pulls the core, and hears it beg. It promises to be quieter. It takes "
                "nineteen bolts.",
            },
        ),
        Beat("wait", inputs={"minutes": 2 * HOUR}),
        Beat("end_episode", PIKE, {"text": "Wren finds him in a duct, and sits until he moves."}),
        Beat("pull_together", PIKE, {"comfort": 2}, [8, 11]),
        Beat(
            "permanent_effect",
            PIKE,
            {"effect": "survivors_guilt", "shows": "Volunteers for every dangerous job."},
        ),
        Beat("agree_effect", PIKE, {"agree": True, "hours": 4}),
        Beat("counsel", PIKE, {"helper": f"@{DOCTOR}", "comfort": 2}, [3, 2]),
        _ending(
            "Forty places",
            "The crew learns where the station's people went. Pike shuts the relay down by hand, "
            "and it breaks him.",
            comfort=2,
            counsellor=13,
            activities=3,
            typed_dice=True,
        ),
        *(Beat("treat", WREN, {"effect": "hypervigilance"}, [roll, 2]) for roll in (7, 11, 4)),
        Beat("treat", PIKE, {"effect": "survivors_guilt", "helper": f"@{DOCTOR}"}, [10]),
        Beat("counsel", PIKE, {}, [12]),
        Writing(WREN, "Slept with my back to the door last night. Only noticed at breakfast."),
        Writing(
            DOCTOR,
            "No story tonight, [[Abena]]. A young man here did a hard thing for the rest of "
            "us, and thinks that he must go on paying for it. I have put the kettle on "
            "again.",
        ),
        Beat("wait", inputs={"minutes": 30 * DAY}),
        Beat("roleplay_xp", PIKE, {"points": 3}),
        Beat("start_session"),
        _check(
            CREW,
            "The distress call starts again, from inside the *Petrel*. It is three in "
            "the morning, and you are a month from Tern.",
            15,
            2,
            13,
            3,
            1,
            6,
            5,
            10,
            4,
        ),
        Beat(
            "lose",
            CAPTAIN,
            {
                "points": 3,
                "text": "It is using the voices of those she lost. It does "
                "not accuse her. Each one "
                "only asks how much longer she will be.",
            },
        ),
        _ending(
            "Stowaway",
            "Something came home in the cutter's memory. The captain orders a course away from "
            "every port.",
            comfort=1,
        ),
        Beat("offer_counsel", DOCTOR, {"patient": f"@{CAPTAIN}"}),
        Writing(CAPTAIN, "Log, supplemental. I knew every one of them.", Audience.PLAYER),
        _check(PIKE, "At night it asks whether you are sorry.", kind="obsession"),
    ),
    filler=tuple(
        beat
        for name in CREW
        for beat in (
            Beat("lose", name, {"points": 1, "text": "A double watch, and a false alarm."}),
            Beat("recover", name, {"points": 1}),
        )
    ),
)
