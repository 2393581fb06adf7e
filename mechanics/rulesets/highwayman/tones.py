"""How scenes tell the facts of Highwayman."""

from mechanics.common import tones as shared
from mechanics.tones import MECHANICAL, Time, Tone, Tones, varied

TONES: Tones = {
    "fought:heading": varied("""
        A fight
        Lives lost
        It comes to killing
        After the shooting
        Counting the dead
    """),
    "nobody_died": varied("""
        {They:come} out of a fight in which nobody died.
        {They:fight}, and everyone lives through it.
        There is a fight, and for once {they:have} no dead to count.
    """),
    "injured": varied("""
        {They:are} badly hurt.
        {They:take} serious injury.
        {They:come} out of it in a bad way.
    """),
    "humanity_lost": varied("""
        Other people feel further away to {them}.
        {They:have} to work harder at caring.
        A little more of the world reaches {them} as data.
    """),
    "gained": (
        Tone("great", shared.A_GREAT_LOSS, least=6),
        Tone("again", shared.ANOTHER_LOSS, least=3, time=Time.SAME_SESSION),
        Tone("some", shared.A_LOSS, least=3),
        *varied("""
            It weighs on {them}.
            It adds a little to {their} load.
            {They:file} it away with the rest.
            It leaves {them} uneasy.
            {They:try} not to dwell on it.
            It nags at {them}.
            {They:sleep} a little worse for it.
            {They:go} quiet.
        """),
    ),
    "held": varied("""
        {They:hold} together.
        Still, {they:keep} going.
        {They} can carry it, so far.
        It does not break {them}.
        {They:stay} {themself}.
        For now {they:cope}.
        {They:find} a way to live with it.
        {They:keep} {their} grip.
    """),
    "broke": shared.breaking("a disorder takes hold: {tier}"),
    "afflicted": shared.living_with("“{disorder}”"),
    "week_passed": varied("""
        {They:get} through week {week}.
        Week {week} goes by for {them}.
        {They:put} week {week} behind {them}.
    """),
    "no_relief": varied("""
        It brings no relief.
        Nothing shifts.
        It is no better afterwards.
    """),
    "shed": shared.RECOVERING,
    "persists": varied("""
        “{disorder}” stays with {them}.
        {They:are} not done with “{disorder}” yet.
        “{disorder}” is still part of {their} days.
    """),
    "cured": shared.free_of("“{disorder}”"),
    "unwritten": MECHANICAL,
}
