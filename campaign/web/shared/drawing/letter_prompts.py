"""Prompts for what a bond might say. Each asks the GM a question, and none is a line to copy.

They fit any era and any kind of tie, and assume nobody's gender. The person at home has a life and
a point of view, and knows nothing of what the character has seen.
"""

from zlib import crc32

from campaign.visible.bond_strains import Strain
from campaign.visible.bonds import Tie
from campaign.visible.letters import name_for_players

_PROMPTS: dict[Strain | None, tuple[str, ...]] = {
    Strain.LEANED_ON: (
        "{person} saw the state that {character} was in, and said nothing at the time. "
        "What small detail do they keep coming back to?",
        "{person} has come up with an ordinary explanation for how {character} has been. "
        "It is kind, and it is wrong. What is it?",
        "{person} wants to help and does not know how, so they offer something practical. "
        "What is it, and what does it cost them?",
        "{character} let something slip. {person} repeats it word for word, and asks what it "
        "meant. What was it?",
        "{person} had news of their own that night, and kept it back. How do they bring it up now?",
        "{person} writes about something trivial, and gets to the real question only in the last "
        "line. What is the question?",
    ),
    Strain.WORN_THIN: (
        "{person} has been making excuses for {character}. To whom, and which one has stopped "
        "working?",
        "{person} still cares, and needs one thing to change. What do they ask for, and by when?",
        "{person} has talked to someone else about {character}, and feels disloyal. "
        "What were they advised to do?",
        "What has {person} given up in order to be there for {character}? They mention it "
        "as though it were nothing.",
        "{person} needs looking after, for once. What has happened, and why is it so hard to ask?",
        "{person} remembers one good day from before all this, and wants to know whether "
        "{character} does too. Which day?",
    ),
    Strain.BLAMED: (
        "{person} has gone over what {character} said, many times. Which part was unfair, and "
        "which part do they fear was true?",
        "{person} apologises, without knowing what for. What do they guess that they did?",
        "{person} will not take the blame for this. How do they say so and still leave a way back?",
        "{person} writes only about arrangements, and very politely. Which familiar word or "
        "name is missing?",
        "{person} returns something that belongs to {character}. What is it, and what does the "
        "note with it say?",
        "{person} was angry at first, and is now worried. What did they notice that changed "
        "their mind?",
    ),
    Strain.WEAKENED: (
        "{person} has noticed that something is different between them. When do they think it "
        "began?",
        "{person} has made a decision that they would once have talked over with {character}. "
        "How do they break the news?",
        "{person} suggests doing something that the two of them always used to do. "
        "What are they hoping to find out?",
        "This is the third attempt that {person} has made at this message. What did they take "
        "out of the first two?",
    ),
    Strain.BROKEN: (
        "{person} has one last practical matter to settle with {character}. What is it, and why "
        "did they not leave it to someone else?",
        "{person} is not coming back, and wants {character} to know that one thing was real. "
        "Which?",
        "{person} began to tell {character} something out of habit, and then remembered. "
        "What was the news?",
        "What would {person} need to see before they could try again? Do they say it, or only "
        "come close?",
    ),
    Strain.UNTENDED: (
        "{character} missed an occasion, and {person} kept a place free until the end. "
        "What was it, and who asked about the empty place?",
        "Something good has happened to {person}, and {character} is the last to hear. What is it?",
        "{person} came across something that brought {character} to mind. What is it, and do they "
        "send it along?",
        "Someone else now does a small thing for {person} that {character} used to do. "
        "How does their name come up?",
        "{character} once made {person} a promise, and may have forgotten it. "
        "How lightly do they mention it?",
        "{person} has a worry that they are playing down. What do they say, and what gives "
        "them away?",
        "{person} is not cross, and only wants to fix a day. What have they planned?",
    ),
    None: (
        "What happened in {person}'s week that only {character} would find funny?",
        "{person} needs a small favour, at a bad time. What is it?",
        "{person} has never thanked {character} for something. Why today?",
        "What does {person} believe that {character} does all day? Let them ask how it is going.",
        "{person} is making plans for next year, and takes it for granted that {character} will "
        "be there. What are they?",
    ),
}


def prompts_for(tie: Tie, strain: Strain | None, session: int) -> list[str]:
    """Ideas for a letter, in an order that changes with each game session."""
    prompts = _PROMPTS[strain]
    first = (crc32(f"{tie.owner.name} {tie.bond.name}".encode()) + session) % len(prompts)
    names = {"person": name_for_players(tie), "character": tie.owner.name}
    return [each.format_map(names) for each in prompts[first:] + prompts[:first]]
