from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR
from mechanics.rulesets.buried_secrets import story_pages
from mechanics.state import Audience
from mechanics.story import Beat, Story, Writing

MARGIT, DESMOND, YUSUF, WREN = CELL = ("Margit Halloran", "Desmond Achebe", "Yusuf Karam", "Wren")


def _resist(who: str, attribute: str, description: str, *dice: int) -> Beat:
    return Beat("resist", who, {"attribute": attribute, "description": description}, dice)


def _seek(who: str, scene: str, *dice: int) -> Beat:
    return Beat("seek_stability", who, {"scene": scene}, dice)


def _end(title: str, recap: str) -> Beat:
    conditions = {"activities": 2, "healer_dice": 2, "typed_dice": True}
    return Beat("end_session", inputs={"title": title, "recap": recap, **conditions})


def _xp(points: int, *agents: str) -> list[Beat]:
    return [Beat("award_xp", agent, {"points": points}) for agent in agents]


LEDGER = Story(
    "The Tidewater Ledger",
    "Four deniable agents follow a dead auditor's notes into the harbour authority.",
    pages=story_pages.LEDGER,
    cast=(
        Newcomer(
            name=MARGIT,
            pronouns="she/her",
            skills={"Command": 2, "Study": 2, "Survey": 1},
            sheet={
                "insight": 3,
                "prowess": 1,
                "resolve": 2,
                "stress": 2,
                "source": "obligation",
                "detail": "Sunday visits to her father",
                "supporter": "Nurse Oyelaran",
            },
            bonds=({"name": "Con, her father", "note": "Some days he knows her."},),
            biography="Twenty years in fraud, until she asked about the wrong account. She runs "
            "the cell as she ran her desk, with receipts.",
        ),
        Newcomer(
            name=DESMOND,
            pronouns="he/him",
            skills={"Consort": 2, "Sway": 2},
            sheet={
                "insight": 2,
                "prowess": 2,
                "resolve": 1,
                "source": "gaming",
                "detail": "Backgammon for money",
                "supporter": "Madame Sirel",
            },
            bonds=({"name": "Tobias, his old handler"},),
            biography="Can talk his way into any room, and seldom plans the way out. He has been "
            "dismissed by two services, and is still invited to the parties of both.",
        ),
        Newcomer(
            name=YUSUF,
            pronouns="he/him",
            skills={"Prowl": 2, "Skirmish": 2},
            sheet={
                "insight": 1,
                "prowess": 3,
                "resolve": 2,
                "source": "faith",
                "detail": "Dawn prayers by the docks",
                "supporter": "Imam Rahmani",
            },
            bonds=({"name": "Leyla, his daughter", "note": "Thinks he drives a van."},),
            biography="A navy diver who has brought up things he was told to forget. He does this "
            "work because it pays the school fees, and lets him be home by breakfast.",
        ),
        Newcomer(
            name=WREN,
            pronouns="they/them",
            skills={"Finesse": 1, "Tinker": 2},
            sheet={
                "insight": 2,
                "prowess": 1,
                "resolve": 1,
                "source": "solitude",
                "detail": "Listening to shortwave",
                "supporter": "The lighthouse attic",
            },
            bonds=({"name": MARGIT, "note": "The first person who believed them."},),
            biography="Signals analyst. Has no surname on any file, having seen to that. They "
            "reported a voice on a dead frequency, and were sent on leave for it.",
        ),
    ),
    beats=(
        Writing(
            "",
            "The auditor's flat has been cleaned by experts. They missed the freezer. "
            "Under a bag of peas is [[a ledger]], and in the ledger are ships that never "
            "docked.",
        ),
        Beat("take_stress", WREN, {"points": 2}),
        _resist(
            MARGIT,
            "insight",
            "The night porter is too helpful. He has the right key ready before Margit "
            "has said which flat.",
            2,
            4,
            3,
        ),
        _resist(
            DESMOND,
            "prowess",
            "The fire escape ends a floor early. Desmond has the ledger inside his "
            "coat, and a torch is coming up the stairs.",
            3,
            1,
        ),
        Beat("take_harm", DESMOND, {"level": 1, "text": "Twisted ankle"}),
        Beat("take_stress", YUSUF, {"points": 1}),
        Beat("add_heat", inputs={"points": 3}),
        Beat("wait", inputs={"minutes": 6 * HOUR}),
        _end(
            "Cold storage",
            "The cell finds [[the ledger]] under the peas, and leaves by the window. Forty "
            "ships have paid harbour dues without ever arriving, and somebody has been "
            "unloading them.",
        ),
        *_xp(1, MARGIT, DESMOND),
        *_xp(0, YUSUF, WREN),
        _seek(
            MARGIT,
            "The day room, with a crossword that her father used to finish. Today he "
            "gets seven across, and calls her by her name.",
            3,
        ),
        _seek(DESMOND, "Sirel's back room. One more game, and then one more.", 6),
        Beat("overdo", DESMOND, {"consequence": "brag"}),
        Beat("recover", DESMOND, dice=[5, 2]),
        Writing(WREN, "Page forty is in another hand. I have heard those numbers *read aloud*."),
        Beat("wait", inputs={"minutes": 6 * DAY}),
        Beat("start_session"),
        Writing("", "[[Tobias]] has been reporting to the harbour master all along.", Audience.GM),
        _resist(
            WREN,
            "resolve",
            "The voice on the radio reads out Wren's date of birth. Then it reads the "
            "surname, which is on no file anywhere.",
            1,
        ),
        Beat("take_stress", WREN, {"points": 2}),
        Beat("take_condition", WREN, {"condition": "paranoid"}),
        _resist(
            YUSUF,
            "prowess",
            "The sluice opens while he is under the pier. He has one hand on the "
            "container's seal, and has to choose whether to let go.",
            2,
            2,
            1,
        ),
        Beat("take_harm", YUSUF, {"level": 2, "text": "Cracked ribs"}),
        Beat("take_stress", DESMOND, {"points": 2}),
        Beat("add_heat", inputs={"points": 5}),
        Beat("wait", inputs={"minutes": 9 * HOUR}),
        _end(
            "Pier nine",
            "Yusuf finds the containers. Wren finds that somebody was expecting them. "
            "Margit, at her father's bedside, hears all of it through an earpiece and "
            "can do nothing.",
        ),
        Beat("off_duty", MARGIT),
        *_xp(2, WREN),
        *_xp(1, MARGIT, DESMOND, YUSUF),
        Beat("recover", DESMOND, dice=[4, 4]),
        _seek(DESMOND, "Double stakes against Sirel herself, with the cell's money.", 5),
        Beat("overdo", DESMOND, {"consequence": "tapped"}),
        Beat(
            "new_source",
            DESMOND,
            {"source": "gaming", "detail": "Speed chess in the park", "supporter": "Old Pavel"},
        ),
        Beat("recover", YUSUF, dice=[6, 3]),
        _seek(YUSUF, "He prays seated, because of the ribs. The imam does not ask.", 4),
        Writing(MARGIT, "Wren has taken the door off their room, so that nobody can be behind it."),
        Writing(
            DESMOND,
            "Sirel has barred me, very kindly. Pavel plays for matchsticks, and makes "
            "me give them back afterwards. I have put the cell's money down as "
            "*expenses*.",
        ),
        Beat("add_clock", inputs={"name": "The audit is buried", "segments": 8, "unit": "weeks"}),
        Beat("add_clock", inputs={"name": "Tobias talks", "filled": 2, "secret": True}),
        Beat("add_reminder", inputs={"text": "The Maribel docks", "minutes": 11 * DAY}),
        Beat("wait", inputs={"minutes": 8 * DAY}),
        Beat("start_session"),
        Beat("action_roll", WREN, {"rating": 2, "description": "A forged invitation."}, (2, 5)),
        _resist(
            MARGIT,
            "resolve",
            "They have a photograph of the care home. It was taken on Sunday, from "
            "inside the day room.",
            1,
            1,
        ),
        Beat("take_stress", MARGIT, {"points": 2}),
        _resist(
            DESMOND,
            "insight",
            "Tobias pours the drinks. He asks after Yusuf's ribs, which nobody has "
            "mentioned to him.",
            3,
            2,
        ),
        Beat("take_stress", (YUSUF, WREN), {"points": 1}),
        Beat("add_heat", inputs={"points": 3}),
        Beat("wait", inputs={"minutes": 5 * HOUR}),
        _end(
            "The gala",
            "The cell copies the harbour master's keys. He toasts Margit by name. "
            "Nobody speaks in the car, and Desmond asks to be let out early.",
        ),
        *_xp(1, WREN, YUSUF),
        _seek(WREN, "Three nights in the attic, with every band open.", 5),
        Writing(
            YUSUF,
            "[[Leyla]] asked why the van never has anything in it. I said that I am very "
            "good at delivering. She is nine, and she did not laugh.",
        ),
    ),
    filler=(
        Beat("take_stress", MARGIT, {"points": 1}),
        _resist(MARGIT, "resolve", "A long night in a parked car.", 6, 6),
        Beat("take_stress", DESMOND, {"points": 1}),
        _resist(DESMOND, "insight", "A stranger knows his face.", 6, 6),
        Beat("add_heat", inputs={"points": 1}),
        Beat("take_stress", YUSUF, {"points": 1}),
        _resist(YUSUF, "prowess", "The tide turns early.", 6, 2, 6),
        Beat("take_stress", WREN, {"points": 1}),
        _resist(WREN, "insight", "A click on the line.", 6, 6),
        Beat("add_heat", inputs={"points": -1}),
    ),
)
