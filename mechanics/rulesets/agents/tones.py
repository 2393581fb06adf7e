"""How scenes tell the facts of Agents."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Manner, Time, Tone, Tones, varied

_VIOLENCE = """
    Violence
    Harm done
    It turns ugly
    What people can do
    No gentle way
    The damage
    Force
    Someone gets hurt
"""
_HELPLESSNESS = """
    Nothing to be done
    Out of reach
    Powerless
    No way to stop it
    Too late
    Only watching
    No good choice
    Beyond help
"""
_UNNATURAL = """
    Something that should not be
    No explanation
    The unnatural
    Against all sense
    A crack in the world
    Not for the report
    Something wrong
    Impossible
    Outside the known
    What cannot be so
"""
_BY_SOURCE = (
    Tone("violence", _VIOLENCE, given={"source": "violence"}),
    Tone("helplessness", _HELPLESSNESS, given={"source": "helplessness"}),
    Tone("unnatural", _UNNATURAL, given={"source": "unnatural"}),
)

TONES: Tones = {
    "faced:heading": _BY_SOURCE,
    "unbraced:heading": _BY_SOURCE,
    "faced:veiled": varied(shared.BEING_TESTED),
    "numb": varied("""
        {They:have} seen too much of this to flinch.
        {They:feel} nothing, and {verb:notice} that.
        Once, this would have kept {them} awake.
        To {them} it is only more of the same.
        {They:wait} for it to hurt, and it does not.
        It is routine to {them} by now.
    """),
    "held": varied(shared.HOLDING),
    "looms": (
        Tone(
            "great",
            """
            It is about to hit {them} very hard.
            {They:feel} the full weight of it coming down.
            It is more than {they} can easily take alone.
            """,
            least=5,
            manner=Manner.PASSING,
        ),
        Tone(
            "passed",
            """
            {They:hold}, but it will cost {them} something.
            {They:keep} {their} head, though there is a price.
            {They:stand} up to it, and it still leaves a scratch.
            """,
            passed=True,
            manner=Manner.PASSING,
        ),
        *varied(
            """
            It gets to {them}.
            {They:feel} it start to sink in.
            It finds a way in with {them}.
            {They:cannot} shrug it off.
            """,
            Manner.PASSING,
        ),
    ),
    "looms:veiled": varied("""
        It gets to {them}.
        {They:feel} it sink in.
        It leaves something behind in {them}.
        {They:cannot} quite shrug it off.
        It reaches {them}.
        {They:do} not come away untouched.
        It takes something from {them}.
        Some of it sticks to {them}.
        {They:pay} for it.
        It tells on {them}.
        {They:are} the worse for it.
        It gets past {their} guard.
        {They} will be thinking about it later.
        It has its effect on {them}.
        {They:feel} it more than {they:let} on.
        It does not leave {them} as it found {them}.
    """),
    "alone": (
        Tone("again", time=Time.SAME_SESSION, manner=Manner.MECHANICAL),
        *varied("""
            {They:carry} it alone.
            {They:keep} it to {themself}.
            {They:leave} the people at home out of it.
            {They:ask} nobody for help.
            {They:decide} that nobody else should pay for this.
            {They:take} the whole of it.
            {They:tell} no one.
            {They:let} it land.
            {They:do} not reach for anyone.
            {They:shoulder} it without a word.
            {They:keep} home well away from this.
            {They:put} nobody between {themself} and it.
            {They:spare} the people {they:love}.
            {They:deal} with it in private.
        """),
    ),
    "all_alone": MECHANICAL,
    "leaned": (
        Tone(
            "again",
            """
            Once more {they:lean} on someone, and this time {bond} pays.
            It is becoming a habit with {them}, and {bond} bears the cost.
            Again {they:take} it home, to {bond}.
            {They:ask} more of {bond} than is fair, and {verb:know} it.
            {They:have} done this before, and it is no easier on {bond}.
            {They:draw} on {bond}, and there is less to draw on afterwards.
            As before, {they:pass} the hurt along, and it reaches {bond}.
            {They:get} by the way {they} did last time, at a cost to {bond}.
            """,
            time=Time.AGAIN,
        ),
        *varied("""
            {They:lean} on {bond}, who pays for it.
            {They:hold} on to the thought of {bond}, and {verb:wear} it a little thinner.
            {They:get} through it by shutting {bond} out.
            {bond} will feel this, and {they} will not say why.
            {They:let} {bond} take some of the weight, without asking.
            What {they:cannot} carry is left for {bond}.
        """),
    ),
    "bond_broke": varied(
        """
        What {they} had with {bond} is over. It did not end all at once, but it has ended.
        {bond} has nothing more to give {them}. The next call will go unanswered.
        {They:have} lost {bond}. For a long time {they} will go on saving up things to tell.
        There was a last straw for {bond}, and this was it. {They:are} that much more alone.
        """,
        Manner.GRAVE,
    ),
    "absorbed": varied("""
        That is enough to keep {them} whole.
        It works, and {they:stay} steady.
        For now, it gets {them} through.
        The shock passes {them} by.
        {They:come} out of it unhurt, at least.
        It buys {them} {their} calm.
        None of it reaches {them} after that.
        So {they:keep} {their} balance.
    """),
    "shaken": shared.losing(some=3, great=5, ruinous=10),
    "broke": shared.BREAKING,
    "lost": varied(
        """
        Nothing is left of who {they:were}, and {they:are} not coming back.
        {They:are} beyond anyone's reach now. The others will have to remember for {them}.
        {They:have} gone where nobody can follow. The work has had all of {them}.
        """,
        Manner.GRAVE,
    ),
    "insane": varied("""
        {They:lose} control.
        Panic takes {them} over.
        {They:stop} being able to think.
        {Their} training deserts {them}.
        Nothing that anyone says can reach {them}.
        Instinct is all that {they:have} left.
        {They:are} no longer choosing what {they:do}.
        Fear decides for {them}.
        {Their} self-command goes.
        Reason has no more say in what {they:do}.
        {They:forget} the job, the team and everything else.
        Terror has {them} now.
        {They:are} swept away by it.
        There is no room left in {them} for anything else.
    """),
    **dict.fromkeys(
        ("passed_the_point", "passed_the_point:veiled"),
        varied("""
            {They:have} reached {their} Breaking Point, and it will leave a disorder.
            {They:are} past {their} Breaking Point, and rest will not undo it.
            It has all added up, and this is {their} Breaking Point.
            This is {their} Breaking Point, and the harm will last.
            {They:cross} {their} Breaking Point, and will not come back unchanged.
            {Their} Breaking Point was closer than anyone knew.
            That takes {them} over {their} Breaking Point.
            It is {their} Breaking Point, and it will follow {them} home.
            {They:meet} {their} Breaking Point here.
            With that, {their} Breaking Point is behind {them}.
        """),
    ),
    "marked": (
        Tone("last", least=3, of="marks", manner=Manner.MECHANICAL),
        Tone(
            "second",
            """
            {They:are} getting used to {source}, and {verb:know} it.
            It troubles {them} how familiar {source} has become.
            {They:recover} from {source} faster than {they} once did.
            A callus is forming in {them}, where {source} rubs.
            {They:have} begun to expect {source}.
            There is less surprise in {source} for {them} now.
            """,
            least=2,
            of="marks",
        ),
        *varied(
            """
            {They:grow} a little more used to {source}.
            Next time, {source} will be a little less new to {them}.
            {They:learn} something about living with {source}.
            Some part of {them} starts to harden against {source}.
            {They:know} now what {source} is like.
            {They:find} a place to put {source}.
            It is a lesson in {source}, and {they:take} it in.
            {They:begin} to make allowance for {source}.
            Already {they:think} of {source} as something that happens.
            {They:note} that {they} can get through {source}.
            It blunts {them} a little to {source}.
            {They} will be readier for {source} after this.
            """,
            Manner.MECHANICAL,
        ),
    ),
    "unmarked": varied(
        """
        {They:are} not used to {source} after all.
        {They} had thought {they:were} getting used to {source}.
        Whatever armour {they} had against {source} is gone.
        All at once {source} is new to {them} again.
        """,
        Manner.MECHANICAL,
    ),
    "adapted": varied("""
        From now on, {source} hardly touches {them}.
        Something closes in {them}, and {source} stops mattering.
        {They:have} stopped feeling {source} at all.
        After this, {source} is only part of {their} job.
    """),
    "hardened": varied("""
        {They:are} harder to be near.
        The people who love {them} notice the cold.
        Some of {their} warmth goes with it.
        {They:have} less to say to anyone at home.
    """),
    "resigned": varied("""
        {They:stop} expecting to make a difference.
        Some of the fight goes out of {them}.
        {They:hope} for less, these days.
        {They} no longer {verb:ask} whether it could have gone another way.
    """),
    "fled": shared.RUNNING,
    "fought": shared.LASHING_OUT,
    "sank": varied("""
        {They:sink} down, and {verb:go} still.
        {They:shut} down.
        {They:stay} where {they:are}, staring at nothing.
        {They:curl} up, and {verb:wait} for it to be over.
        {They:stop} answering to {their} name.
        All the strength goes out of {them}.
    """),
    "repressed": varied("""
        {They:force} it down.
        By a hair, {they:stay} in control.
        {They:hold} on until it passes.
        {They:get} the lid back on.
    """),
    "not_repressed": varied("""
        It comes all the same.
        It is not enough.
        There is no holding it back.
        The effort only delays it.
    """),
    "calmed": shared.CALMING,
    "gained": shared.living_with("{disorder}"),
    "struck_out": varied("""
        “{motivation}” no longer keeps {them} going.
        {They} used to live for “{motivation}”.
        “{motivation}” means nothing to {them} now.
    """),
    "triggered": varied("""
        {They:feel} an episode of {disorder} coming.
        {They:recognise} the first signs of {disorder}.
        Something sets off {their} {disorder}.
        {They:feel} the pull of {their} {disorder}.
    """),
    "endured": varied("""
        {They:go} through an episode.
        For a while it has {them}.
        All {they} can do is get to the other side of it.
        {They:have} to let it run its course.
    """),
    "cured": shared.free_of("{disorder}"),
    "slept": shared.SLEEPING,
    "slept_rested": shared.SLEEPING,
    "regained": shared.RECOVERING,
    "no_steadier": varied("""
        {They:feel} no steadier for it.
        It changes nothing for {them}.
        {They:come} away much as {they} went.
        The relief that {they} wanted does not come.
    """),
    "came_home": varied("""
        Since {they:were} last home, the work has hurt {bonds}.
        {They:come} home to what the work has done to {bonds}.
        {They:notice} the strain on {bonds}.
        {They:have} ground to make up with {bonds}.
        While {they:were} away, it was hard on {bonds}.
        {They:find} a new distance between {themself} and {bonds}.
    """),
    "showed_up": varied("""
        {They:try} to be there for {bond}.
        {They:clear} some days for {bond}.
        {They:turn} up for {bond}, and {verb:leave} the phone off.
        {They:do} the ordinary things that {bond} has been doing alone.
        {They:put} {bond} first for a change.
        {They:give} {bond} what time {they:have}.
    """),
    "went_outdoors": varied("""
        {They:get} far away from everyone.
        {They:go} where there is no signal.
        {They:spend} some days under an open sky.
        {They:walk} until there is nobody in sight.
    """),
    "pursued": varied("""
        {They:make} time for what keeps {them} going.
        {They:go} back to something that {they:love}.
        {They:do} something that is only for {themself}.
        {They:remind} {themself} what it is all for.
    """),
    "told_the_truth": varied("""
        {They:tell} a therapist the truth.
        In a therapist's office, {they:say} what really happened.
        {They:see} a therapist, and {verb:hold} nothing back.
    """),
    "held_back": varied("""
        {They:see} a therapist, and {verb:leave} things out.
        {They:give} a therapist a version that can be believed.
        In therapy, {they:talk} around it.
    """),
    "stayed_on_the_case": varied("""
        {They:cannot} leave the case alone.
        {They:take} the files home.
        Night after night, {they:go} back over the case.
    """),
    "source_has_a_price": MECHANICAL,
    "came_to_nothing": varied("""
        Nothing comes of it.
        It leads nowhere.
        The time goes by, with little to show for it.
        It makes no difference.
    """),
    "bond_grew": varied("""
        {They:are} closer to {bond}.
        Things are easier between {them} and {bond}.
        {bond} lets {them} back in a little.
        {They:remember} how to talk to {bond}.
        It means something to {bond} that {they} came.
        {They:mend} a little of what {they:have} with {bond}.
    """),
    "bond_began": varied("""
        There is someone new in {their} life: {bond}.
        {They:have} one more person to rely on now: {bond}.
        {They:find} that {they:have} come to need someone: {bond}.
    """),
    "neglected": varied("""
        {bond} sees less of {them}.
        That leaves {them} less time for {bond}.
        {They:mean} to call {bond}, and {verb:do} not.
        Meanwhile {bond} gets used to doing without {them}.
        {They:drift} a little from {bond}.
        {bond} waits to hear from {them}.
    """),
    "quarrelled": varied("""
        It ends in a quarrel with {bond}.
        Things are said to {bond} that cannot be taken back.
        It goes badly, and {bond} is hurt.
    """),
}
