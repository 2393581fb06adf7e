"""How scenes tell the facts of Bright Future."""

from mechanics.common import tones as shared
from mechanics.tones import Manner, Time, Tone, Tones, varied

_DETACHMENT = """
    Trust is tested
    A distance opens
    Other people
    Alone in company
    Who can be relied on
    A cold moment
"""
_TRAUMA = """
    Hard to bear
    Harm done
    Too close
    A bad moment
    No way to stop it
    The damage
"""
_UNNATURAL = """
    Something that should not be
    No explanation
    Against all sense
    Outside the known
    Something wrong
    What cannot be so
"""
_FIRST_SNAP = """
    For the first time, {their} nerve goes, and {they:snap}.
    {They} had always held until now, and {they:snap}.
    {They:have} come this far in one piece, and here {they:snap}.
    {They:snap}, as nobody has seen {them} do before.
"""
_ANOTHER_SNAP = """
    Once again {their} nerve goes, and {they:snap}.
    {They:know} this feeling, and {verb:snap} all the same.
    It gives way where it gave before, and {they:snap}.
    {They} had hoped never to be here again, but {they:snap}.
    Not for the first time, {they:snap}.
    What {they} had mended does not hold, and {they:snap}.
    It takes less this time to make {them} snap.
    {They:feel} it coming, and still {they:snap}.
    The old crack opens, and {they:snap}.
    {They:snap} again, too tired to fight it.
"""

TONES: Tones = {
    "faced:heading": (
        Tone("detachment", _DETACHMENT, given={"aspect": "Detachment"}),
        Tone("trauma", _TRAUMA, given={"aspect": "Trauma"}),
        Tone("unnatural", _UNNATURAL, given={"aspect": "Unnatural"}),
    ),
    "faced:veiled": varied(shared.BEING_TESTED),
    "held": varied(shared.HOLDING),
    "lost": shared.losing(some=2, great=4, ruinous=7),
    "nothing_left": varied("""
        {They:have} nothing left to meet it with.
        {They:are} already running on empty.
        It finds {them} with no defences at all.
        {They:reach} for some reserve, and there is none.
        {They:have} had no time to mend.
        It falls on {them} where nothing has healed.
        There is no strength left in {them} for this.
        {They:are} still raw from before.
        {They:have} no more to give.
        It meets no resistance in {them}.
    """),
    "changed_a_little": (
        Tone("again", time=Time.SAME_SESSION, manner=Manner.MECHANICAL),
        *varied("""
            It stays with {them}.
            {They} will think of it at odd moments.
            {They:are} not quite the same afterwards.
            It will come back to {them} at night.
            {They} will not forget it.
            {They} will do some small thing differently from now on.
            {They:take} it away with {them}.
            It settles somewhere in {them}.
            {They} will find it hard to talk about.
            One detail of it lodges in {their} mind.
            It colours the rest of {their} day.
            {They} will be turning it over for a long time.
            It follows {them} out.
            {They:see} things a little differently after that.
        """),
    ),
    "snapped": (
        Tone("first", _FIRST_SNAP, time=Time.FIRST),
        Tone("again", _ANOTHER_SNAP, time=Time.AGAIN),
        *varied("""
            {Their} nerve goes, and {they:snap}.
            It is too much, and {they:snap}.
            Something gives way, and {they:snap}.
        """),
    ),
    "buried": varied("""
        {They:bury} it, for now.
        {They:push} it down, and {verb:get} on with the job.
        {They:say} that {they:are} fine.
        {They:lock} it away for later.
        {They:go} on as though nothing had happened.
        {They:put} off feeling it.
        {They:find} something to do with {their} hands.
        {They:refuse} to look at it yet.
    """),
    "blaming": varied("""
        {They:look} for someone to blame.
        {They:need} it to be somebody's fault.
        {Their} fear turns to anger.
        Somebody got {them} into this.
        {They:want} someone to answer for it.
        It is easier for {them} to be furious.
        {They:start} counting old grievances.
        {Their} hurt goes looking for a target.
    """),
    "froze": varied("""
        {They:freeze}.
        {They:cannot} make {themself} move.
        {They:stand} rooted to the spot.
        Everything in {them} stops.
        {They} can only stare.
        {Their} limbs will not answer.
        {They:go} perfectly still.
        The moment closes over {them}, and holds.
    """),
    "fought": shared.LASHING_OUT,
    "fled": shared.RUNNING,
    "calmed": shared.CALMING,
    "still_frozen": (
        Tone("again", time=Time.SAME_SESSION, manner=Manner.MECHANICAL),
        *varied("""
            {They} still cannot move.
            {They:try} to take a step, and cannot.
            It has not let go of {them} yet.
            The seconds go by, and {they:stay} as {they:are}.
            {They:hear} the others, and cannot answer.
            {They:tell} {themself} to move, and nothing happens.
        """),
    ),
    "blamed": varied("""
        {They:turn} on {bond}, and something between them gives.
        {They:say} things to {bond} that cannot be unsaid.
        {They:lay} it all at the door of {bond}, who has done nothing.
        It is {bond} who gets the worst of {them}.
        {They:know} just what will hurt {bond}, and {verb:say} it.
        {They:decide} that {bond} should have stopped this.
        {They:take} it out on {bond}.
        {They:cannot} forgive {bond}, and could not say for what.
    """),
    "rested": varied("""
        {They:take} a short rest.
        {They:sit} down for a while.
        {They:stop} to catch {their} breath.
        {They:find} a quiet corner.
        {They:get} an hour to {themself}.
        {They:close} {their} eyes for a little.
    """),
    "catches_up": varied("""
        In the quiet, it catches up with {them}.
        With nothing to do, {they:cannot} keep it off any longer.
        That is when it comes back to {them}.
        The stillness is harder on {them} than the danger was.
        What {they} put aside is still there.
        Now {they:have} time to feel it.
    """),
    "gained": shared.living_with("{issue}"),
    "cured": shared.free_of("{issue}"),
    "resisted": varied("""
        {They:ride} it out.
        {They:wait}, and it passes.
        This time {they:do} without.
    """),
    "gave_in": varied("""
        {They:give} in.
        This time it is stronger than {they:are}.
        {They:stop} fighting it.
    """),
    "recuperated": varied("""
        {They:take} time to recuperate.
        {They:give} {themself} some quiet days.
        {They:step} back from everything for a while.
        {They:eat}, {verb:sleep}, and {verb:ask} nothing more of {themself}.
        {They:let} the days go by gently.
        {They:look} after {themself}.
    """),
    "regained": shared.RECOVERING,
    "tended": varied("""
        {They:make} time for {bond}, and the bond grows.
        {They:have} a long talk with {bond}, and both are better for it.
        {They:let} {bond} know that {they:care}.
        {They:give} {bond} {their} whole attention, and it is noticed.
        {They:grow} closer to {bond}.
        Things are warmer between {them} and {bond}.
    """),
}
