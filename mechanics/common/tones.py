"""Wordings that several games share, and the tones of the facts that every game has.

Any wording may be told of several people at once, so none speaks of "a face" or "a voice".
"""

from dataclasses import replace

from mechanics.tones import MECHANICAL, Manner, Time, Tone, Tones, varied

BEING_TESTED = """
    {Their} nerve is tested.
    {They:have} to face it.
    There is no looking away for {them}.
    {They:take} it in.
    {They:are} there for all of it.
    It is put in front of {them}.
    {They:brace} {themself}.
    {They:are} not spared it.
    It falls to {them} to bear it.
    {They:meet} it as best {they} can.
    {They:have} no time to get ready.
    It asks a great deal of {them}.
    {They:try} to keep a level head.
    {They:are} in the middle of it.
    Somehow {they:have} to cope.
    {They:have} it to reckon with.
"""
HOLDING = """
    {They:hold} steady.
    {They:keep} {their} nerve.
    {They:take} it in, and {verb:stay} calm.
    {They:do} not flinch.
    {They:breathe} out, and {verb:carry} on.
    {They:stand} {their} ground.
    It does not get a hold on {them}.
    {They:think} only of the next thing to do.
    {They:come} through it untouched.
    {They:meet} it calmly.
    {They:set} it to one side, and it stays there.
    {Their} hands stay steady.
    {They:let} it pass.
    {They:are} equal to it.
    {They:stay} clear-headed.
    It finds no way in with {them}.
"""
HOLDING_AT_A_COST = """
    {They:hold}, but it costs {them} something.
    {They} barely {verb:flinch}.
    {They:keep} {their} composure, with an effort.
    {They:bear} it well, though not for free.
    {They:stay} in control, and {verb:feel} the strain of it.
    {They:get} through it, a little the worse.
    {They:manage} not to show what it costs.
    {They:steady} {themself} in time, or nearly.
    {They:are} ready for it, and it stings all the same.
    {They:keep} going, a little quieter than before.
    {They:take} it better than most would.
    {They:wince}, and no more than that.
"""
A_SMALL_LOSS = """
    {They:are} unsettled.
    {They:flinch}.
    {They:look} away for a moment.
    It leaves {them} uneasy.
    {They:need} a moment.
    {They:go} quiet.
    A chill goes through {them}.
    {They:swallow} hard.
    It gets a little way under {their} skin.
    {They:lose} the thread of what {they:were} doing.
    {Their} breath catches.
    It nags at {them}.
    {They:are} put off {their} stride.
    {They:try} not to dwell on it.
"""
A_LOSS = """
    {They:are} shaken.
    It hits {them} hard.
    {Their} hands will not keep still.
    {They:have} to stop, and remember to breathe.
    {They:feel} sick with it.
    It knocks the wind out of {them}.
    {They:go} cold all over.
    For a while {they:cannot} find anything to say.
    {They:are} rattled, and it shows.
    It goes deeper than {they:want} to admit.
    {They:reach} for something solid to hold.
    It takes {them} a long minute to move again.
"""
ANOTHER_LOSS = """
    {They:are} shaken again.
    It lands where {they:are} already sore.
    {They:have} not got over the last time, and now this.
    Once more it gets through to {them}.
    It is one more thing for {them} to carry.
    {They:feel} it pile on top of the rest.
    Again {they:have} to fight for calm.
    It is beginning to wear {them} down.
    {They:are} slower to recover this time.
    It opens up what {they} had only just closed.
"""
A_GREAT_LOSS = """
    {They:are} shaken to the core.
    It goes through {them} like cold water.
    Something that {they} had always relied on gives way.
    {They:reel}.
    It tears a piece out of {them}.
    For a moment {they:do} not know where {they:are}.
    {Their} legs nearly go from under {them}.
    It is worse than anything {they} had braced for.
    {They:feel} the ground drop away.
    It leaves {them} hollow.
"""
A_RUINOUS_LOSS = """
    It devastates {them}.
    The world that {they} knew does not survive it.
    It takes more from {them} than {they} knew {they} had.
    {Their} life divides into before this and after.
    Everything that held {them} up goes at once.
"""
RUNNING = varied("""
    {They:run}, and {verb:keep} running.
    {They:bolt}, with no thought of where to.
    All {they} can think of is getting away.
    {They:are} gone before anyone can stop {them}.
    {They:turn} and {verb:flee}.
    {They:make} for the nearest way out, and {verb:do} not look back.
    {They:back} away, and then {they:are} running.
    {They:leave} everything behind, the others included.
    {Their} legs decide it, and carry {them} off.
    {They:scramble} for anywhere that is not here.
""")
LASHING_OUT = varied("""
    {They:lash} out, and cannot stop.
    {They:go} for whatever is nearest.
    {Their} fear comes out as fury.
    {They:fight}, blindly.
    {They:hit} out, long after it could do any good.
    {They:throw} {themself} at it, past all caution.
    {They:swing} at anything that moves.
    {They:want} only to smash it, whatever it is.
    {They:attack}, and {verb:feel} none of the blows.
""")
CALMING = varied("""
    At last {they:come} back to {themself}.
    Slowly, {their} breathing settles.
    It passes, and leaves {them} exhausted.
    {They:begin} to hear the others again.
    Little by little, {they:work} out where {they:are}.
    The worst of it lets go of {them}.
    {They:surface}, worn out.
    In the end {they:grow} calm.
""")
_FIRST_BREAK = """
    For the first time, it is more than {they} can bear.
    Until now {they} had always held.
    {They:have} come this far without breaking, and no further.
    This is the first thing that {they:cannot} get past.
"""
_ANOTHER_BREAK = """
    Once again it is too much for {them}.
    {They:know} this feeling, and cannot stop it.
    It gives way in {them} where it gave before.
    {They} had hoped never to be here again.
    Not for the first time, {they:come} apart.
    What {they} had put back together does not hold.
    The old crack in {them} opens.
    {They:feel} it coming this time, and it makes no difference.
    {They:break} again.
    It takes {them} back to the worst place {they:know}.
"""
BREAKING = (
    Tone("first", _FIRST_BREAK, time=Time.FIRST),
    Tone("again", _ANOTHER_BREAK, time=Time.AGAIN),
    Tone(
        "usual",
        """
        It is too much for {them}.
        {They:reach} the end of what {they} can take.
        Something in {them} gives way.
        """,
    ),
)
RECOVERING = (
    Tone(
        "great",
        """
        {They:feel} more like {themself} than {they:have} in a long while.
        A real weight lifts from {them}.
        It does {them} a world of good.
        {They:get} back something that {they} had thought was gone.
        {They:come} away much stronger.
        """,
        least=4,
    ),
    Tone(
        "some",
        """
        {They:feel} steadier.
        {They:breathe} more easily.
        Some of the tightness goes out of {them}.
        It does {them} good.
        {They:find} {their} footing again.
        Things look more bearable to {them}.
        {They:come} away calmer.
        """,
        least=2,
    ),
    Tone(
        "usual",
        """
        It helps {them}, a little.
        {They:feel} slightly better.
        It takes the edge off for {them}.
        It is not much, but {they:are} glad of it.
        {They:get} a little peace from it.
        For {them} it is a start.
        """,
    ),
)
SLEEPING = varied("""
    {They:get} a night's sleep.
    {They:sleep}, and it helps.
    {They:turn} in, and {verb:sleep} until morning.
    {They:shut} the door on the day, and {verb:sleep}.
    Sleep comes to {them} in the end.
    {They:wake} with a little more to give.
""")


def losing(*, some: int, great: int, ruinous: int, of: str = "points") -> tuple[Tone, ...]:
    """The tones of a loss, given the amounts at which it weighs more in this game."""
    return (
        Tone("ruinous", A_RUINOUS_LOSS, least=ruinous, of=of),
        Tone("great", A_GREAT_LOSS, least=great, of=of),
        Tone("passed", HOLDING_AT_A_COST, passed=True),
        Tone("again", ANOTHER_LOSS, least=some, of=of, time=Time.SAME_SESSION),
        Tone("some", A_LOSS, least=some, of=of),
        Tone("usual", A_SMALL_LOSS),
    )


def breaking(aside: str) -> tuple[Tone, ...]:
    """A break's tones, for a game whose sentence also says what the break leads to."""
    return tuple(replace(tone, aside=aside) for tone in BREAKING)


def living_with(what: str) -> tuple[Tone, ...]:
    """A new disorder. `what` is its blank, which may be a plural and so never takes a verb."""
    another = """
        {They:have} enough to carry already. Now {they:have} WHAT as well.
        It leaves another mark on {them}. {They} will have to make room for WHAT too.
        {They:know} by now how such things begin. This time it is WHAT.
        It does not stop at one thing. Now {they:have} WHAT to manage too.
        {They} had only begun to find a way through. Now {they} must reckon with WHAT.
        There is more to come for {them}. It takes the shape of WHAT.
        {Their} days were hard enough. With WHAT as well, {they} will need help.
        Something else has come to stay. Along with the rest, {they:live} with WHAT.
    """
    usual = """
        From now on, {they:live} with WHAT. It will be there on the good days too.
        The moment passes, but not all of it. {They} will be living with WHAT.
        {They:go} on, because people do. But {they:take} WHAT along with {them}.
        It will be a while before {they:have} a name for it. The name is WHAT.
        Some of this is not going to fade. {They:have} WHAT to live with now.
        {They:come} out on the other side, changed. Part of the change is WHAT.
    """
    return (
        Tone("again", another.replace("WHAT", what), time=Time.AGAIN, manner=Manner.GRAVE),
        Tone("usual", usual.replace("WHAT", what), manner=Manner.GRAVE),
    )


def free_of(what: str) -> tuple[Tone, ...]:
    lines = """
        {They:are} free of WHAT.
        One day {they:notice} that {they:are} rid of WHAT.
        At last {they:put} WHAT behind {them}.
        {Their} days are no longer arranged around WHAT.
    """
    return (Tone("usual", lines.replace("WHAT", what)),)


TONES: Tones = {
    "died": varied(
        """
        {They:die}. Whatever {they} had meant to do next is left to the others.
        This is where {their} story ends. {They:die}, and the rest must go on without {them}.
        {They:die}. It will be a long time before anyone stops expecting {them}.
        {They:do} not live through it. There is a gap now where {they} used to stand.
        """,
        Manner.GRAVE,
    ),
    "retired": varied(
        """
        {They:retire}. What is left to do, others will have to do.
        {They:have} given what {they} had to give. {They:step} away for good.
        {Their} part in this is over. {They:retire}, and {verb:take} the memory along.
        """,
        Manner.GRAVE,
    ),
    "person_dead": varied(
        """
        {person} is dead. Whatever had not been said will stay that way.
        {person} has died. The news takes a moment, and the rest takes much longer.
        {person} is dead. It will not seem true for some time.
        """,
        Manner.GRAVE,
    ),
    "person_lost": varied(
        """
        {person} is lost. There is not even a goodbye to remember.
        {person} is lost, and out of anyone's reach.
        {person} is lost. It is hard to know when to stop waiting.
        """,
        Manner.GRAVE,
    ),
    "disorder_given": living_with("{disorder}"),
    "disorder_removed": free_of("{disorder}"),
    **dict.fromkeys(
        ("asked", "kept_back", "took_an_activity", "took_time", "skill_marked"), MECHANICAL
    ),
}
