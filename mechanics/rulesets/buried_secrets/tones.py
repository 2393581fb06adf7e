"""How scenes tell the facts of Buried Secrets."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Manner, Tone, Tones, varied

TONES: Tones = {
    "strained:heading": varied("""
        The strain tells
        Under pressure
        The price of the work
        Wearing thin
        No let-up
    """),
    "resisted": varied("""
        {They:resist}.
        {They:refuse} to let it happen.
        {They:fight} it off.
        {They:dig} in against it.
        {They:turn} the worst of it aside.
    """),
    "no_cost": varied("""
        It costs {them} nothing.
        {They:make} it look easy.
        {They:are} none the worse.
        It takes nothing out of {them}.
    """),
    "marked": (
        Tone(
            "great",
            """
            It takes nearly everything {they:have}.
            The effort leaves {them} trembling.
            {They} will be paying for that for days.
            It drains {them} badly.
            {They:are} left grey with strain.
            """,
            least=4,
        ),
        Tone(
            "some",
            """
            It takes something out of {them}.
            The strain shows on {them}.
            {They:feel} the pressure build.
            It winds {them} tighter.
            {They:have} to dig deep for it.
            It wears on {them}.
            {They:are} breathing hard afterwards.
            """,
            least=2,
        ),
        *varied(shared.A_SMALL_LOSS),
    ),
    "marked_last": varied("""
        It takes all that {they:have} left.
        That is the last of {their} strength.
        {They:have} nothing in reserve after that.
    """),
    "overwhelmed": shared.breaking("it will leave a condition, and stress starts again from 0"),
    "cleared": shared.RECOVERING,
    "condition": shared.living_with("being {condition}"),
    "last_condition": varied(
        """
        That is one condition too many, and {they:retire}. The crew will have to manage.
        {They:cannot} do this work any more. {They:retire}, with what is left.
        The work has changed {them} once too often. {They:leave} it for good.
        """,
        Manner.GRAVE,
    ),
    "attempted": (
        Tone(
            "desperate",
            """
            {They:try} something desperate.
            With no good options, {they:act}.
            {They:stake} everything on it.
            """,
            given={"position": "desperate"},
            aside="{position}",
        ),
        Tone(
            "controlled",
            """
            {They:act} with the upper hand.
            {They:pick} {their} moment.
            {They:take} {their} time over it.
            """,
            given={"position": "controlled"},
            aside="{position}",
        ),
        Tone(
            "risky",
            """
            {They:take} a risk.
            {They:chance} it.
            {They:make} {their} move.
            {They:go} ahead, knowing what could go wrong.
            {They:see} an opening, and {verb:take} it.
            """,
            given={"position": "risky"},
            aside="{position}",
        ),
    ),
    "pushed": varied("""
        {They:push} {themself}.
        {They:give} it more than {they} can spare.
        {They:force} the pace.
    """),
    "excelled": varied("""
        {They:do} it better than anyone hoped.
        It goes perfectly for {them}.
        {They:outdo} {themself}.
    """),
    "succeeded": varied("""
        {They:do} it cleanly.
        {They:pull} it off.
        It goes just as {they} meant it to.
        {They:get} it done, with no loose ends.
    """),
    "scraped_by": varied("""
        {They:do} it, but {cost}.
        {They:scrape} through, but {cost}.
        It works for {them}, though {cost}.
    """),
    "fell_short": varied("""
        {They:fall} short, and {cost}.
        It goes wrong for {them}, and {cost}.
        {They:cannot} make it work, and {cost}.
    """),
    "harmed": (
        Tone(
            "great",
            """
            {They:are} terribly hurt: {harm}.
            It is as bad as it looks for {them}: {harm}.
            {They:go} down: {harm}.
            """,
            least=3,
            of="level",
        ),
        *varied("""
            {They:are} hurt: {harm}.
            {They:do} not get away whole: {harm}.
            It leaves {them} the worse: {harm}.
        """),
    ),
    "killed": varied(
        """
        {They:die} of it. The crew is one fewer, and the work is still there.
        {They:do} not get up. Whatever {they} knew is buried with {them}.
        It kills {them}. Somebody will have to decide what the family is told.
        """,
        Manner.GRAVE,
    ),
    "sought": varied("""
        {They:turn} to what keeps {them} steady: {source}.
        {They:go} where {they} always {verb:go}: {source}.
        There is one thing that helps {them}: {source}.
    """),
    "overdid": varied("""
        {They:take} it too far.
        {They:do} not know when to stop.
        What steadies {them} gets the better of {them}.
    """),
    "heat_rose": varied("""
        The crew draws attention.
        People are starting to ask about the crew.
        Somebody has noticed.
        Word gets around.
    """),
    **dict.fromkeys(("heat_stands", "xp_earned", "no_xp", "ticks_wiped"), MECHANICAL),
}
