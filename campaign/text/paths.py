"""The paths of the site's own pages."""

from django.urls import reverse


def path_to(name: str, *args: object) -> str:
    return reverse(name, args=args)
