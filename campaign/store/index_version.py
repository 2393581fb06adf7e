"""Rebuilding the indexes when this release would write them differently from the last."""

import hashlib
import json

from campaign import games
from campaign.models import Campaign, IndexVersion
from campaign.store import indexes

VERSION = 6
"""Raise it when `indexes.py` or the folding of text changes. A reworded sentence needs nothing."""


def catch_up() -> None:
    """The version is saved last, so a rebuild that is interrupted is done again."""
    digest = _digest()
    if not IndexVersion.objects.filter(digest=digest).exists():
        IndexVersion.objects.all().delete()
        for campaign in Campaign.objects.all():
            indexes.rebuild(campaign)
        IndexVersion.objects.create(digest=digest)


def _digest() -> str:
    sentences = sorted(
        (rules.key, telling.key, telling.sentence, telling.heading, telling.veiled, telling.open)
        for rules in games.on_offer()
        for telling in rules.tellings.values()
    )
    tones = sorted(
        (rules.key, saying.name, tone.name, tone.lines)
        for rules in games.on_offer()
        for saying in rules.sayings.by_name.values()
        for tone in saying.tones
    )
    return hashlib.sha256(json.dumps([VERSION, sentences, tones]).encode()).hexdigest()
