"""The paths of the site's own pages."""

from functools import cache
from uuid import UUID

from django.urls import reverse


def path_to(name: str, *args: object) -> str:
    """As `reverse`, for ids and keys, which need no quoting.

    A page has up to a hundred links, and `reverse` takes ten times as long for each.
    """
    return _pattern(name, *map(type, args)).format(*args)


@cache
def _pattern(name: str, *kinds: type) -> str:
    id, number = str(UUID(int=0)), "987654321"
    path = reverse(name, args=[number if kind is int else id for kind in kinds])
    return path.replace(id, "{}").replace(number, "{}")
