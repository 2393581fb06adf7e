from mechanics.creation import Newcomer
from mechanics.gametime import DAY, HOUR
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
    cast=(
        Newcomer(
            name=MARGIT,
            sheet={
                "insight": 3,
                "prowess": 1,
                "resolve": 2,
                "stress": 2,
                "source": "obligation",
                "detail": "Sunday visits to her father",
                "supporter": "Nurse Oyelaran",
            },
            bonds=({"name": "Her father", "note": "Some days he knows her."},),
            biography="Twenty years in fraud, until she asked about the wrong account.",
        ),
        Newcomer(
            name=DESMOND,
            sheet={
                "insight": 2,
                "prowess": 2,
                "resolve": 1,
                "source": "gaming",
                "detail": "Backgammon for money",
                "supporter": "Madame Sirel",
            },
            bonds=({"name": "Tobias, his old handler"},),
            biography="Can talk his way into any room, and seldom plans the way out.",
        ),
        Newcomer(
            name=YUSUF,
            sheet={
                "insight": 1,
                "prowess": 3,
                "resolve": 2,
                "source": "faith",
                "detail": "Dawn prayers by the docks",
                "supporter": "Imam Rahmani",
            },
            bonds=({"name": "Leyla, his daughter", "note": "Thinks he drives a van."},),
            biography="A navy diver who has brought up things he was told to forget.",
        ),
        Newcomer(
            name=WREN,
            sheet={
                "insight": 2,
                "prowess": 1,
                "resolve": 1,
                "source": "solitude",
                "detail": "Listening to shortwave",
                "supporter": "The lighthouse attic",
            },
            bonds=({"name": MARGIT, "note": "The first person who believed them."},),
            biography="Signals analyst. Has no surname on any file, having seen to that.",
        ),
    ),
    beats=(
        Writing("", "The auditor's flat has been cleaned by experts. They missed the freezer."),
        Beat("take_stress", WREN, {"points": 2}),
        _resist(MARGIT, "insight", "The night porter is too helpful.", 2, 4, 3),
        _resist(DESMOND, "prowess", "The fire escape ends a floor early.", 3, 1),
        Beat("take_harm", DESMOND, {"level": 1, "text": "Twisted ankle"}),
        Beat("take_stress", YUSUF, {"points": 1}),
        Beat("add_heat", inputs={"points": 3}),
        Beat("wait", inputs={"minutes": 6 * HOUR}),
        _end("Cold storage", "The cell finds the ledger under the peas, and leaves by the window."),
        *_xp(1, MARGIT, DESMOND),
        *_xp(0, YUSUF, WREN),
        _seek(MARGIT, "The day room, with a crossword that her father used to finish.", 3),
        _seek(DESMOND, "Sirel's back room. One more game, and then one more.", 6),
        Beat("overdo", DESMOND, {"consequence": "brag"}),
        Beat("recover", DESMOND, dice=[5, 2]),
        Writing(WREN, "Page forty is in another hand. I have heard those numbers *read aloud*."),
        Beat("wait", inputs={"minutes": 6 * DAY}),
        Beat("start_session"),
        Writing("", "Tobias has been reporting to the harbour master all along.", Audience.GM),
        _resist(WREN, "resolve", "The voice on the radio reads out Wren's date of birth.", 1),
        Beat("take_stress", WREN, {"points": 2}),
        Beat("take_condition", WREN, {"condition": "paranoid"}),
        _resist(YUSUF, "prowess", "The sluice opens while he is under the pier.", 2, 2, 1),
        Beat("take_harm", YUSUF, {"level": 2, "text": "Cracked ribs"}),
        Beat("take_stress", DESMOND, {"points": 2}),
        Beat("add_heat", inputs={"points": 5}),
        Beat("wait", inputs={"minutes": 9 * HOUR}),
        _end(
            "Pier nine", "Yusuf finds the containers. Wren finds that somebody was expecting them."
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
        Beat("wait", inputs={"minutes": 8 * DAY}),
        Beat("start_session"),
        _resist(MARGIT, "resolve", "They have a photograph of the care home.", 1, 1),
        Beat("take_stress", MARGIT, {"points": 2}),
        _resist(DESMOND, "insight", "Tobias pours the drinks.", 3, 2),
        Beat("take_stress", (YUSUF, WREN), {"points": 1}),
        Beat("add_heat", inputs={"points": 3}),
        Beat("wait", inputs={"minutes": 5 * HOUR}),
        _end("The gala", "The cell copies the harbour master's keys. He toasts Margit by name."),
        *_xp(1, WREN, YUSUF),
        _seek(WREN, "Three nights in the attic, with every band open.", 5),
        Writing(YUSUF, "Leyla asked why the van never has anything in it."),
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
