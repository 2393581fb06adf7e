"""How scenes tell the facts of Strands."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Manner, Tone, Tones, varied

_GREAT_BLOW = """
    {They:take} a terrible blow.
    It hits {them} with full force.
    It is enough to fell {them}.
    {They:are} struck harder than {they} thought possible.
"""
_BLOW = """
    {They:take} the blow.
    It hits {them} hard.
    It catches {them} squarely.
    {They:stagger} under it.
    {They:feel} that one.
"""
_LIGHT_BLOW = """
    {They:take} a glancing blow.
    It only clips {them}.
    {They:are} jarred by it.
    It stings {them}.
    {They:ride} the blow.
"""


def _blows(manner: Manner) -> tuple[Tone, ...]:
    return (
        Tone("great", _GREAT_BLOW, least=6, of="stress", manner=manner),
        Tone("some", _BLOW, least=3, of="stress", manner=manner),
        Tone("usual", _LIGHT_BLOW, manner=manner),
    )


TONES: Tones = {
    "hit": _blows(Manner.PASSING),
    "absorbed": _blows(Manner.USUAL),
    "consequence": varied("""
        It leaves its mark on {them}: “{consequence}”.
        {They:come} away with something to carry: “{consequence}”.
        {They} will be feeling it for some time: “{consequence}”.
        There is a price for {them}: “{consequence}”.
    """),
    "soaked": MECHANICAL,
    "marked": varied("""
        The strain shows.
        It is starting to add up.
        There is less in reserve now.
        That will take some getting over.
        It all counts.
        The margin is thinner.
    """),
    "taken_out": varied("""
        It is more than {they} can bear, and {they:are} taken out.
        {They:cannot} go on, and what happens next is out of {their} hands.
        That finishes {them}, and {they:are} taken out.
    """),
    "conceded": varied("""
        {They:concede}, and {verb:earn} a fate point.
        {They:give} way while {they} still can (and {verb:earn} a fate point).
        {They:know} when {they:are} beaten (and {verb:earn} a fate point).
    """),
    "rested": varied("""
        After a rest, {their} stress is gone.
        {They:rest}, and the strain drains away.
        A rest puts {them} right.
    """),
    "relieved": varied("""
        {They:breathe} easier.
        Some of the strain leaves {them}.
        {They:get} a second wind.
    """),
    "healed": shared.free_of("“{consequence}”"),
    "spent": varied("""
        {They:push} {their} luck.
        {They:call} on fate.
        {They:need} this to go right.
    """),
}
