"""How scenes tell the facts of every game file. A score may be good or bad to have."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Time, Tone, Tones, varied


def _moving(great: str, some: str, slight: str, aside: str) -> tuple[Tone, ...]:
    return (
        Tone("great", great, least=5, aside=aside),
        Tone("some", some, least=2, aside=aside),
        Tone("usual", slight, aside=aside),
    )


_RISING = (
    """
    {Their} {score} soars.
    {Their} {score} leaps.
    All at once {their} {score} is far higher.
    {Their} {score} shoots up.
    """,
    """
    {Their} {score} rises.
    {Their} {score} climbs.
    {Their} {score} builds.
    It adds to {their} {score}.
    {Their} {score} grows.
    """,
    """
    {Their} {score} creeps up.
    {Their} {score} rises a little.
    It adds a little to {their} {score}.
    {Their} {score} edges higher.
    {Their} {score} goes up a notch.
    """,
)
_FALLING = (
    """
    {Their} {score} plunges.
    Much of {their} {score} goes at once.
    {Their} {score} falls steeply.
    {Their} {score} drains away.
    """,
    """
    {Their} {score} falls.
    {Their} {score} drops.
    Some of {their} {score} goes.
    {Their} {score} ebbs.
    {Their} {score} sinks.
    """,
    """
    {Their} {score} dips.
    {Their} {score} falls a little.
    A little of {their} {score} goes.
    {Their} {score} edges lower.
    {Their} {score} goes down a notch.
    """,
)

TONES: Tones = {
    "succeeded": varied("""
        {They:succeed}.
        {They:manage} it.
        It goes {their} way.
        {They:come} through.
        {They:are} equal to it.
        It comes out well for {them}.
    """),
    "failed": (
        Tone(
            "again",
            """
            {They:fail} again.
            Once more it goes against {them}.
            It is not {their} day.
            {They:do} no better this time.
            """,
            time=Time.SAME_SESSION,
        ),
        *varied("""
            {They:fail}.
            It goes against {them}.
            {They:fall} short.
            It is beyond {them}.
            It comes out badly for {them}.
        """),
    ),
    "nothing": varied("""
        Nothing changes for {them}.
        {They:are} as {they:were}.
        It leaves {them} no different.
    """),
    "gained": _moving(*_RISING, "by {points}, to {left}"),
    "lost": _moving(*_FALLING, "by {points}, to {left}"),
    "gained_past": _moving(*_RISING, "by {points}"),
    "lost_past": _moving(*_FALLING, "by {points}"),
    "broke": varied("""
        It is too much for {them}: {what}.
        {They:reach} the end of what {they} can take: {what}.
        Something in {them} gives way: {what}.
    """),
    "afflicted": shared.living_with("“{disorder}”"),
    "cured": shared.free_of("“{disorder}”"),
    **dict.fromkeys(("became", "stayed", "beyond", "owes", "owes_later", "full"), MECHANICAL),
}
