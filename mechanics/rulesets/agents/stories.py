from mechanics.creation import Newcomer, bonds_from
from mechanics.gametime import DAY, WEEK
from mechanics.rulesets.agents import story_pages
from mechanics.story import Beat, Exchange, Letter, Story, Writing

DANA, RAY, PRIYA, ELI = CELL = ("Dana Okafor", "Ray Kowalczyk", "Priya Raman", "Eli Marsh")


def _shock(who: str | tuple[str, ...], source: str, loss: str, what: str, *dice: int) -> Beat:
    return Beat("sanity", who, {"source": source, "loss": loss, "description": what}, dice)


def _lean(who: str, bond: str, die: int) -> Beat:
    return Beat("take_loss", who, {"bond": bond}, [die])


def _at_home(action: str, who: str, bond: str, scene: str, *dice: int) -> Beat:
    return Beat(action, who, {"bond": bond, "scene": scene}, dice)


RESERVOIR = Story(
    "Low Water",
    "Four federal employees use up their leave on a drowned town that is coming back.",
    pages=story_pages.RESERVOIR,
    cast=(
        Newcomer(
            name=DANA,
            pronouns="she/her",
            skills={
                "Accounting": 60,
                "Alertness": 50,
                "Bureaucracy": 60,
                "HUMINT": 60,
                "Search": 50,
            },
            counters={"HP": (10, 10)},
            sheet={"pow": 13, "cha": 12, "motivations": ["Closing the file", "Sunday pancakes"]},
            bonds=bonds_from({"June": 12, "Theo": 10}),
            biography="A postal inspector who has never lost a case or taken a whole holiday.",
        ),
        Newcomer(
            name=RAY,
            pronouns="he/him",
            skills={"Alertness": 60, "Athletics": 50, "Drive": 50, "Firearms": 60},
            counters={"HP": (9, 12), "Rounds": (15, 15)},
            sheet={"str": 14, "pow": 11, "cha": 11, "violence": 2, "motivations": ["Staying dry"]},
            bonds=bonds_from({"Walt": 9, DANA: 6}),
            biography="A deputy marshal, six years sober. He goes through every door first.",
        ),
        Newcomer(
            name=PRIYA,
            pronouns="she/her",
            skills={"Computer Science": 60, "Forensics": 50, "Search": 60, "SIGINT": 40},
            counters={"HP": (10, 10)},
            sheet={
                "int": 16,
                "pow": 12,
                "cha": 13,
                "san": 54,
                "breaking_point": 48,
                "motivations": ["Everything has an explanation", "Open-water swimming"],
            },
            bonds=bonds_from({"Amma": 13, ELI: 5}),
            biography="A hydrologist, who was asked for one opinion and gave the right one.",
        ),
        Newcomer(
            name=ELI,
            pronouns="they/them",
            skills={"Anthropology": 50, "History": 60, "Occult": 60, "Persuade": 40},
            counters={"HP": (10, 10)},
            sheet={"int": 14, "pow": 14, "cha": 9, "unnatural": 6, "motivations": ["The dead"]},
            bonds=bonds_from({"Father Dunne": 9, PRIYA: 4}),
            biography="A county pathologist with a second set of notes.",
        ),
    ),
    beats=(
        Writing("", "[[Harlow Reservoir]] is down forty feet. At dusk a porch light comes on."),
        _shock(
            CELL,
            "unnatural",
            "0/1d4",
            "The table in the first house is laid for four. The plates are dry, and warm.",
            *(31, 72, 2, 80, 3, 18),
        ),
        Beat("take_loss", RAY),
        _lean(PRIYA, "Amma", 2),
        Writing(PRIYA, "[[Amma]] rang twice. I watched it ring. I would have told her."),
        _shock(RAY, "violence", "0/1d6", "The dam keeper raises a shotgun. Ray is faster.", 68, 3),
        Beat("take_loss", RAY),
        Beat("adapt", RAY, dice=[2]),
        _shock(
            (DANA, PRIYA),
            "unnatural",
            "1/1d8",
            "The congregation files out of the church, sixty years wet, and knows them by name.",
            *(83, 6, 91, 6),
        ),
        _lean(DANA, "June", 4),
        Beat("take_loss", PRIYA),
        Beat("insanity", PRIYA, {"response": "flee"}),
        Beat(
            "disorder",
            PRIYA,
            {
                "disorder": "phobia",
                "detail": "Any water whose bottom she cannot see.",
                "motivation": "Open-water swimming",
            },
        ),
        Beat(
            "end_session",
            inputs={
                "title": "The porch light",
                "recap": "The town is lived in.",
                "typed_dice": True,
            },
        ),
        _at_home(
            "responsibilities",
            DANA,
            "June",
            "I make it to the recital. [[June]] looks for me in the wrong row, out of habit.",
            *(40, 3),
        ),
        _at_home("nature", RAY, "Walt", "Four days at the cabin, with the phone off.", 27, 3),
        _at_home("therapy", PRIYA, ELI, "I say that it was a flood. She writes that down.", 35, 4),
        _at_home("motivation", ELI, PRIYA, "I find forty-one death certificates, unsigned.", 52),
        Beat("wait", inputs={"minutes": 3 * WEEK}),
        Beat("start_session"),
        Beat("rest", CELL, dice=[4, 2, 3, 5]),
        Writing("", "It has rained for nine days, and the roofs are higher than ever."),
        Beat("episode", PRIYA, {"disorder": "phobia"}),
        Beat("repress", PRIYA, {"bond": "Amma"}, [3, 24]),
        _shock(
            (DANA, ELI),
            "helplessness",
            "1/1d6",
            "A school bus drives down the boat ramp, unhurried, with its lights on.",
            *(79, 5, 86, 4),
        ),
        _lean(ELI, "Father Dunne", 3),
        Beat("wait", inputs={"minutes": DAY}),
        Beat("end_session", inputs={"title": "The boat ramp", "recap": "The town wants more."}),
    ),
    exchanges=(
        Exchange(
            "",
            "What do you tell them at home about where you were?",
            {RAY: "A prisoner transfer. [[Walt]] lets me finish.", ELI: "Nobody asks."},
        ),
    ),
    letters=(
        Letter(
            DANA,
            "Theo",
            "A note on the fridge, from Theo",
            "Your boots were wet again, so they are on the porch. I did not look in the car. "
            "[[June]] wants to know if there are pancakes on Sunday. I said that I would ask.",
        ),
    ),
    filler=tuple(
        _shock(name, "unnatural", "0/1d4", "Something knocks, under the boat.", 12) for name in CELL
    ),
)
