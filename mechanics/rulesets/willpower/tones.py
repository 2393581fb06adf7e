"""How scenes tell the facts of Willpower."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Tone, Tones, varied

TONES: Tones = {
    "kept_nerve": varied(shared.HOLDING),
    "lost_nerve": varied("""
        {They:falter}.
        {Their} nerve fails.
        Fear gets the better of {them}.
        {They:hesitate}, and the moment is gone.
        {They:shrink} from it.
        {Their} courage slips.
    """),
    "let_go": varied("""
        {They:manage} to let it go.
        {They:make} {their} peace with it.
        {They:put} it down, and {verb:leave} it there.
        {They:do} not let it take root.
    """),
    "dwelt": varied("""
        {They} cannot let it go.
        {They:keep} going back over it.
        It will not leave {them} alone.
        {They:brood} on it.
    """),
    "kept_temper": varied("""
        {They:keep} {their} temper.
        {They:count} to ten.
        {They:bite} back what {they} wanted to say.
        {They:stay} civil.
    """),
    "lost_temper": varied("""
        {They:lose} {their} temper.
        {Their} anger boils over.
        {They:have} had enough, and everyone hears it.
        {Their} patience runs out.
    """),
    "rallied": varied("""
        {They:pull} {themself} together.
        {They:rally}.
        {They:get} a grip on {themself}.
    """),
    "not_rallied": varied("""
        {They:try} to pull together, and cannot yet.
        {They:are} not ready yet.
        Calm will not come to {them}.
    """),
    "shaken": varied(shared.A_LOSS),
    "lost": (
        Tone("great", shared.A_GREAT_LOSS, least=6),
        Tone("passed", shared.HOLDING_AT_A_COST, passed=True),
        Tone(
            "some",
            """
            It takes its toll on {them}.
            It drains {them}.
            {Their} resolve wears thinner.
            {They:have} a good deal less to draw on.
            It costs {them} dearly.
            {They:feel} {their} strength going.
            """,
            least=3,
        ),
        *varied("""
            It wears on {them} a little.
            It chips at {their} resolve.
            {They:are} a little more tired.
            It leaves {them} uneasy.
            It costs {them} something.
            It nags at {them}.
        """),
    ),
    "regained": shared.RECOVERING,
    "episode_began": varied("""
        {They:are} Shattered. An episode begins (the GM takes over).
        Nothing is left of {their} will. {They:are} Shattered (an episode: the GM takes over).
        {They:cannot} hold on any longer. {They:are} Shattered (an episode: the GM takes over).
    """),
    "episode_ended": shared.CALMING,
    "gained": shared.living_with("{effect}"),
    "cured": shared.free_of("{effect}"),
    "progressed": varied("""
        {They:are} getting somewhere.
        It is slow work, but it is helping {them}.
        {They:make} some headway.
    """),
    **dict.fromkeys(("proposed", "not_agreed", "earned"), MECHANICAL),
}
