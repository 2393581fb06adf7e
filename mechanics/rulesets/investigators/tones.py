"""How scenes tell the facts of Investigators."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Manner, Time, Tone, Tones, varied

TONES: Tones = {
    "faced:heading": varied("""
        A shock
        A dreadful moment
        Without warning
        Better not known
        A turn for the worse
        Something terrible
        Past all expecting
        A test of nerve
    """),
    "faced:veiled": varied(shared.BEING_TESTED),
    "cannot_look_away": varied("""
        There is no looking away for {them}.
        {They:have} no chance to brace for it.
        It is on {them} before {they:know} it.
    """),
    "held": (
        Tone(
            "failed",
            """
            It does {them} no lasting harm.
            Then {they:collect} {themself}.
            {They:are} over it as quickly as it came.
            """,
            passed=False,
        ),
        *varied(shared.HOLDING),
    ),
    "used_to_it": varied("""
        {They:have} seen its like before.
        It has lost some of its power over {them}.
        {They:know} this horror already.
    """),
    "shaken": shared.losing(some=3, great=5, ruinous=10),
    "flinched": (
        Tone("again", time=Time.SAME_SESSION, manner=Manner.MECHANICAL),
        *varied("""
            For a moment {their} body acts on its own.
            {They:start} violently.
            {They:move} before {they} can think.
            For a second {they:are} not in charge of {themself}.
            {They:recoil}.
            Reflex gets the better of {them}.
            {They:cannot} help reacting.
            The fright goes straight to {their} limbs.
        """),
    ),
    "sinking_in": varied(
        """
        It may yet dawn on {them} what it meant.
        {They:are} close to understanding it.
        The meaning of it is just out of {their} reach.
        """,
        Manner.PASSING,
    ),
    "shut_out": varied("""
        {Their} mind shuts the memory out.
        Mercifully, {they:cannot} make sense of it.
        {They:find} an ordinary explanation, and {verb:keep} to it.
        Afterwards {they:remember} very little.
    """),
    "understood": varied("""
        {They:understand} what {they} saw.
        Then {they:see} what it means.
        The pieces fit, and {they:wish} it were otherwise.
        It all becomes horribly clear to {them}.
    """),
    "temporarily_insane": varied("""
        The world stops making sense to {them}.
        For a time {they:cannot} trust {their} own senses.
        Nothing around {them} seems solid any more.
    """),
    "indefinitely_insane": varied(
        """
        It is more than {they} can bear in one day. This will not pass by morning.
        The day has asked too much of {them}. It will be a long way back.
        One thing after another has worn {them} through. {They} will need time, and care.
        """,
        Manner.GRAVE,
    ),
    "bout_coming": shared.BREAKING,
    "lost": varied(
        """
        Nothing is left to hold {them}, and {they:are} lost for good.
        {They:are} beyond anyone's reach now. The others will have to remember for {them}.
        {They:have} learned too much to come back. This is the last that is known of {them}.
        """,
        Manner.GRAVE,
    ),
    "insight": varied("""
        Something of the truth stays with {them}.
        {They:know} a little more than anyone should.
        {They:have} learned something that cannot be unlearned.
    """),
    "bout": varied("""
        A bout takes {them}: {entry}. {what}
        For a time {they:are} not {themself}: {entry}. {what}
        It comes over {them} all at once: {entry}. {what}
    """),
    "calmed": shared.CALMING,
    "gained": shared.living_with("{disorder}"),
    "cured": shared.free_of("{disorder}"),
    "new_day": MECHANICAL,
    "regained": shared.RECOVERING,
    "no_progress": varied("""
        It does {them} no good.
        {They:are} no better for it.
        The weeks pass, and {they:stay} as {they:were}.
    """),
    "pushed_in_vain": varied("""
        It was a second try, and failing has a price.
        Trying again has made things worse.
        The second attempt goes wrong too.
    """),
}
