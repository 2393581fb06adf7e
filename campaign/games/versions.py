"""Versions of a campaign's rules. Each is named by its content, so a cached one is never stale."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Sum
from django.db.models.functions import Length

from campaign.models import Campaign, RulesVersion
from mechanics.errors import Refused
from mechanics.formats import rules_file
from mechanics.formats.rules_file import Rules

AS_RELEASED = ""
"""The version of a campaign that plays the game under its `ruleset` with nothing changed."""
MOST_REMEMBERED = 128
MOST_VERSIONS = 2000
MOST_CHARACTERS = 5_000_000
"""The most text in all of a campaign's versions, each of which its file has to carry."""


class Version(NamedTuple):
    digest: str
    text: str


def version_of(rules: Rules) -> Version:
    text = rules_file.written(rules)
    return Version(AS_RELEASED if rules == Rules(game=rules.key) else digest_of(text), text)


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


@lru_cache(MOST_REMEMBERED)
def stored_text(campaign_id: UUID, digest: str) -> str:
    return RulesVersion.objects.get(campaign=campaign_id, digest=digest).text


def keep(campaign: Campaign, version: Version) -> None:
    kept = campaign.rules_versions
    if version.digest == AS_RELEASED or kept.filter(digest=version.digest).exists():
        return
    taken = kept.aggregate(count=Count("id"), size=Sum(Length("text"), default=0))
    if taken["count"] >= MOST_VERSIONS or taken["size"] + len(version.text) > MOST_CHARACTERS:
        raise Refused(
            "This campaign has no room for another version of its rules. "
            "Download them, and begin a new campaign from the file."
        )
    kept.create(digest=version.digest, text=version.text)
