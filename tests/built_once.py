"""Rows that many tests start from are played out once, and copied for the later tests."""

from copy import deepcopy

from django.apps import apps
from django.db import transaction

from campaign.models import User
from campaign.store import memory

_built = {}


def built_once(build):
    """Gives what `build` gives, with the rows that it makes in an empty database."""
    if User.objects.exists():
        return build()
    if build not in _built:
        every_model = apps.get_app_config("campaign").get_models(include_auto_created=True)
        models = [model for model in every_model if not model.objects.exists()]
        result = build()
        _built[build] = deepcopy((result, {model: list(model.objects.all()) for model in models}))
        return result
    result, rows = deepcopy(_built[build])
    memory.forget()  # An earlier test had the same ids.
    with transaction.atomic():
        for model, each in rows.items():
            model.objects.bulk_create(each)
    return result
