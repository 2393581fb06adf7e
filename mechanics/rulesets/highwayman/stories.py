from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR, WEEK
from mechanics.rulesets.highwayman import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Story, Writing

CREW = DELLA, HEX, MOSS, PREACHER = ("Della Cruz", "Hex", "Moss", "Preacher Lund")


def _combat(description: str, own_dead: int, enemy_dead: int, *dice: int) -> Beat:
    inputs = {"description": description, "own_dead": own_dead, "enemy_dead": enemy_dead}
    return Beat("combat", CREW, inputs, dice)


def _ending(title: str, recap: str, *, typed_dice: bool = True) -> Beat:
    return Beat("end_session", inputs={"title": title, "recap": recap, "typed_dice": typed_dice})


SALT_ROAD = Story(
    "The Salt Road",
    "Four freelance drivers escort water tankers across what used to be Utah.",
    pages=story_pages.SALT_ROAD,
    cast=(
        Newcomer(
            name=DELLA,
            pronouns="she/her",
            skills={"Drive": 9, "Spot": 5},
            counters={"HP": (24, 24)},
            sheet={"will_save": 4, "psychosis": 3.5, "funds": 9_000},
            bonds=({"name": "Juniper, her interceptor"}, {"name": "Nico, her son in Reno"}),
            biography="Leads the outfit. One more season, she says, every season. She has a son "
            "who thinks so too, and a contract that covers one resurrection.",
        ),
        Newcomer(
            name=HEX,
            pronouns="they/them",
            skills={"Computer Use": 8, "Repair": 6},
            counters={"HP": (18, 18)},
            sheet={
                "will_save": 2,
                "psychosis": 12,
                "humanity": 28,
                "funds": 4_500,
                "implants": ["Targeting eye (cost 2)", "Wired reflexes (cost 4)"],
            },
            bonds=({"name": "Doc Amaya", "note": "Fits the parts, and worries."},),
            disorders=({"kind": "polishing", "note": "The lens of the eye, mostly."},),
            biography="The gunner. Has a list of what to replace next. They missed a shot once, "
            "six years ago, and have been removing the reasons ever since.",
        ),
        Newcomer(
            name=MOSS,
            pronouns="he/him",
            skills={"Intimidate": 5, "Survival": 6},
            counters={"HP": (26, 26)},
            sheet={"will_save": 1, "funds": 2_500},
            bonds=({"name": DELLA, "note": "Took him on when nobody else would."},),
            biography="Nineteen, a mechanic, and on his first run. He can tell what is wrong with "
            "an engine from the next valley, and has never seen a body.",
        ),
        Newcomer(
            name=PREACHER,
            pronouns="he/him",
            skills={"Diplomacy": 7, "Treat Injury": 5},
            counters={"HP": (20, 20)},
            sheet={"will_save": 7, "psychosis": 6, "funds": 6_000},
            bonds=({"name": "Wendover chapel"},),
            biography="Drives the tanker, and buries the dead of both sides. He keeps a shovel "
            "where the others keep a spare gun.",
        ),
    ),
    beats=(
        Writing(
            "",
            "Ninety miles of white, nine thousand gallons, and dust in the mirrors. "
            "[[Wendover]] has water until Friday. Sal rides ahead, singing on the open "
            "channel.",
        ),
        _combat(
            "The Brine Kings hit the convoy at mile forty. It is over in four minutes. "
            "Afterwards the open channel is very quiet.",
            1,
            5,
            11,
            16,
            1,
            6,
            5,
            9,
        ),
        Beat("wait", inputs={"minutes": 5 * HOUR}),
        Beat("media", DELLA, dice=[13]),
        Beat("talk", HEX, {"humanity": 40}),
        _ending(
            "Mile forty",
            "The water gets through, and outrider [[Sal]] does not. Della makes the "
            "evening news. Moss goes back to pile stones on the spot.",
        ),
        Writing(MOSS, "[[Sal]] lent me a socket set. I don't know who I give it back to."),
        Beat("wait", inputs={"minutes": WEEK}),
        Beat("week", DELLA, {"therapy": "points"}, [14]),
        Beat("week", HEX, {}, [6]),
        Beat("week", MOSS, {"therapy": "disorder", "target": 1}, [10]),
        Beat("week", PREACHER),
        Beat("start_session"),
        Writing("", "The water company is paying the [[Brine Kings]] too.", Audience.GM),
        _combat(
            "An ambush in the pumping station. They are waiting among the pipes, and "
            "they know which door you will use.",
            0,
            6,
            12,
            17,
            15,
            8,
        ),
        Beat(
            "injury",
            HEX,
            {"text": "The blast door takes an arm. Hex finishes the magazine with the other one."},
            [19],
        ),
        Beat("wait", inputs={"minutes": 2 * DAY}),
        Beat("cyberware", HEX, {"name": "Hydraulic arm", "cost": 3}, [9, 2, 2]),
        _ending(
            "The pumping station",
            "Hex loses an arm, and is a little too pleased with the new one. Della "
            "wants to know who told the Kings about the side door.",
        ),
        Beat("wait", inputs={"minutes": 6 * DAY}),
        Beat("week", MOSS, {"therapy": "disorder", "target": 1}, [11, 4]),
        Beat("week", HEX, {"therapy": "disorder", "target": 2}, [8, 12]),
        Beat("week", DELLA),
        Beat("week", PREACHER, {"therapy": "points"}, [9]),
        Writing(
            MOSS, "Drove past a wreck today and kept going. I think [[Sal]] would be fine with it."
        ),
        Writing(HEX, "The other arm is so *slow* now.", Audience.PLAYER),
        Beat("start_session"),
        _combat(
            "The Kings' last stand, at the company's own gate. The guards on the wall "
            "watch both sides, and keep a tally.",
            2,
            3,
            15,
            20,
            10,
            13,
        ),
        Beat("revival", DELLA, dice=[4, 5, 4, 1]),
        Beat("talk", HEX, {"other": f"@{PREACHER}"}),
        _ending(
            "Recovery clause",
            "Della is dead for eleven minutes before the company honours her "
            "contract. The outfit lies low in Wendover.",
            typed_dice=False,
        ),
        Beat("wait", inputs={"minutes": 2 * WEEK}),
        Beat("week", PREACHER),
        Writing(
            DELLA,
            "[[Nico]], you may have seen something on the news. It was only eleven minutes. "
            "I am fine, I just do not care for closing my eyes. One more season.",
        ),
        Writing(
            PREACHER,
            "Della sits up all night by the road. I have started sitting with her. We "
            "do not talk. Last night she brought a second cup.",
        ),
    ),
    filler=tuple(
        beat
        for name in CREW
        for beat in (
            Beat("combat", name, {"description": "Warning shots, and the bikers turn away."}),
            Beat("talk", name, {"humanity": 40}),
        )
    ),
)
