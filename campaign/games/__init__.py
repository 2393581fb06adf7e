"""Which rules a campaign plays by. Nothing else in the site reads the registry."""

from functools import lru_cache

from campaign.games.versions import MOST_REMEMBERED, stored_text
from campaign.models import Campaign, Event
from mechanics import house_rules
from mechanics.custom.building import build
from mechanics.custom.schema import GameFile
from mechanics.custom.starters import STARTERS
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.formats import rules_file
from mechanics.formats.rules_file import Rules
from mechanics.registry import RULESETS
from mechanics.ruleset import RuleSet
from mechanics.wording import listed


def on_offer() -> list[RuleSet]:
    return list(RULESETS.values())


def find(key: str) -> RuleSet | None:
    return RULESETS.get(key)


def named(key: str) -> RuleSet:
    """The game for a key that someone gave."""
    if rules := find(key):
        return rules
    choices = listed(RULESETS, "or")
    raise Refused(f"“{key[:NAME_LIMIT]}” is no rule set. Use {choices}.", "ruleset")


def rules_of(campaign: Campaign) -> RuleSet:
    return rules_at(campaign, campaign.rules_version)


def rules_telling(campaign: Campaign, event: Event) -> RuleSet:
    """The rules under which it happened."""
    return rules_at(campaign, event.rules_version)


def rules_wording(campaign: Campaign, event: Event) -> RuleSet:
    """The rules that tell this event. A campaign's wordings reach back to its game's start."""
    then, now = rules_telling(campaign, event), rules_of(campaign)
    # A game file can take a built-in game's key, and has other facts all the same.
    is_same = now is then or (now.key == then.key and now.tellings.keys() == then.tellings.keys())
    return now if is_same else then


def rules_at(campaign: Campaign, digest: str) -> RuleSet:
    return built(stored_text(campaign.id, digest)) if digest else RULESETS[campaign.ruleset]


def source_of(campaign: Campaign) -> Rules:
    """Its present rules as data, from which `play.rules.change` can be given others."""
    if not campaign.rules_version:
        return Rules(game=campaign.ruleset)
    return rules_file.read(stored_text(campaign.id, campaign.rules_version))


def game_file_of(rules: Rules) -> GameFile | None:
    """None for a game that is written in Python."""
    return STARTERS.get(rules.game) if isinstance(rules.game, str) else rules.game


@lru_cache(MOST_REMEMBERED)
def built(text: str) -> RuleSet:
    """The game that a rules file describes, or `Refused`."""
    rules = rules_file.read(text)
    game = named(rules.game) if isinstance(rules.game, str) else build(rules.game)
    if rules.house != house_rules.HouseRules():
        game = rules.house.applied_to(game)
        house_rules.check(game)
    return game


def hides_scores(campaign: Campaign) -> bool:
    rules = rules_of(campaign)
    return rules.secrecy is not None and rules.hides_scores(rules.options(**campaign.options))
