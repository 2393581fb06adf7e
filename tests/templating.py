"""Jinja calls nothing by itself, so a forgotten pair of brackets would be printed on the page."""

from inspect import isroutine

from campaign.web.shared.drawing.jinja import environment


def watchful(**from_django):
    return environment(**from_django).overlay(finalize=_no_function, cache_size=-1)


def _no_function(value):
    assert not isroutine(value), f"A template prints {value} without calling it."
    return value
