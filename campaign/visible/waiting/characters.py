"""What characters owe: rolls, answers to prompts, and activities."""

from collections.abc import Iterator

from campaign.models import Campaign, Event
from campaign.text.paths import path_to
from campaign.text.wiki_links import as_labels
from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState
from campaign.visible.viewer import onlooker
from campaign.visible.waiting.items import CharacterItem, Item, Kind
from mechanics.engine.availability import is_for_actor, why_not
from mechanics.skills import SKILL_ROLL
from mechanics.state import Audience, Prompt
from mechanics.view import AnyView
from mechanics.wording import counted


def for_the_viewer(known: KnownState) -> Iterator[Item]:
    """What their own characters owe; for a GM, also whatever no player will answer."""
    viewer = known.viewer
    for view in known.characters:
        if known.plays(view):
            yield from (_prompt(known, view, each) for each in open_prompts(known, view))
            yield from _activities(known, view)
        elif viewer.is_gm:
            its_own = (p for p in open_prompts(known, view) if falls_to_the_gm(known, view, p))
            yield from (_prompt(known, view, each) for each in its_own)
    if needs_a_character(known) and not viewer.campaign.archived:
        path = path_to("new_character", viewer.campaign.id)
        key = f"character {viewer.campaign.id}"
        yield Item(key, Kind.NO_CHARACTER, viewer, "You have no character to play", path)


def for_the_players(known: KnownState) -> Iterator[CharacterItem]:
    """What the party has yet to do, as far as the viewer may know. Nobody chases the absent."""
    for view in known.characters:
        if not (view.character.npc or view.character.away):
            theirs = (p for p in open_prompts(known, view) if _is_for_a_player(view, p))
            yield from (_prompt(known, view, each) for each in theirs)
            yield from _activities(known, view)


def answerable(view: AnyView) -> list[Prompt]:
    """The character's due prompts. Of several for one action, only the oldest can be answered."""
    prompts, seen = [], set()
    for prompt in view.due:
        if prompt.requested or prompt.action not in seen:
            prompts.append(prompt)
        seen.add(prompt.action)
    return prompts


def open_prompts(known: KnownState, view: AnyView) -> list[Prompt]:
    """The answerable prompts that nothing stands in the way of."""

    def is_open(prompt: Prompt) -> bool:
        action, answering = view.ruleset.actions[prompt.action], view.answering(prompt)
        return is_for_actor(action, answering) and not why_not(action, answering)

    return [] if known.viewer.campaign.archived else list(filter(is_open, answerable(view)))


def withheld_prompts(campaign: Campaign) -> set[str]:
    """The ids of requests to roll that no onlooker hears of, since their scene has a vision."""
    if not campaign.visions_are:
        return set()
    requests = campaign.events.filter(action=Event.REQUEST, undone=False)
    withheld = requests.exclude(onlooker(campaign).visions.allowed_events())
    return {each["id"] for event in withheld.only("campaign", "changes") for each in event.changes}


def label_of(view: AnyView, prompt: Prompt) -> str:
    """A request for a skill roll goes by the skill's name."""
    skill = prompt.fixed.get("skill") if prompt.action == SKILL_ROLL else None
    return skill or view.ruleset.actions[prompt.action].label


def is_a_roll(prompt: Prompt) -> bool:
    return prompt.requested and not prompt.optional


def falls_to_the_gm(known: KnownState, view: AnyView, prompt: Prompt) -> bool:
    return known.played_by(view).user_id is None or not _is_for_a_player(view, prompt)


def needs_a_character(known: KnownState) -> bool:
    def playable(view: AnyView) -> bool:
        state = view.present_state
        return known.plays(view) and not view.character.left and not (state and state.blocks_all)

    return not known.viewer.is_gm and not any(map(playable, known.characters))


def _is_for_a_player(view: AnyView, prompt: Prompt) -> bool:
    return prompt.requested or view.ruleset.actions[prompt.action].player_answers


def _prompt(known: KnownState, view: AnyView, prompt: Prompt) -> CharacterItem:
    character, label = view.character, label_of(view, prompt)
    is_public = prompt.audience is Audience.EVERYONE and not character.hidden
    return CharacterItem(
        key=f"prompt {prompt.id}",
        kind=Kind.ROLL if is_a_roll(prompt) else Kind.PROMPT,
        viewer=known.viewer,
        headline=f"{label} for {character.name}",
        path=ActionLinks(known.viewer.campaign.id, prompt.action, character.id, prompt.id).form,
        quote=as_labels(prompt.note) if is_public else "",
        is_private=not is_public,
        character_id=character.id,
        character=character.name,
        player_id=known.played_by(view).user_id,
        label=label,
        prompt_id=prompt.id,
    )


def _activities(known: KnownState, view: AnyView) -> Iterator[CharacterItem]:
    campaign, character, state = known.viewer.campaign, view.character, view.present_state
    unspent = character.activities and view.in_downtime and view.ruleset.has_activities
    held_up = state and (state.blocks_all or (state.blocks_player and not view.actor.gm))
    if unspent and not (held_up or character.away or character.left or campaign.archived):
        label = f"{counted(character.activities, 'activity', 'activities')} to spend"
        yield CharacterItem(
            key=f"downtime {character.id} {campaign.session}",
            kind=Kind.ACTIVITIES,
            viewer=known.viewer,
            headline=f"{character.name} has {label}",
            path=path_to("character", campaign.id, character.id),
            is_private=character.hidden,
            character_id=character.id,
            character=character.name,
            player_id=known.played_by(view).user_id,
            label=label,
        )
