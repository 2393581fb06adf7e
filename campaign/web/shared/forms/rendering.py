"""Draws every form's inputs so that the browser sends exactly what was typed.

A browser sends a number or a date that it cannot read as empty, and cuts pasted text at
`maxlength` without a word. So these are plain text boxes, and the server says what is wrong.
"""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest

_PICKERS = {"date": "YYYY-MM-DD", "datetime-local": "YYYY-MM-DD HH:MM", "time": "HH:MM"}


class Renderer(DjangoTemplates):
    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if widget := context.get("widget"):
            _keep_what_is_typed(widget)
            # Without JavaScript, this is what scrolls a mistake into view.
            if widget["attrs"].get("aria-invalid"):
                widget["attrs"]["autofocus"] = True
        return super().render(template_name, context, request)


def _keep_what_is_typed(widget: dict[str, Any]) -> None:
    kind, attrs = widget.get("type"), widget["attrs"]
    attrs.pop("maxlength", None)
    if kind == "number":
        least, step = attrs.pop("min", -1), attrs.pop("step", 1)
        attrs.pop("max", None)
        # A phone's number pad has neither a minus sign nor a point.
        only_digits = float(least) >= 0 and step == 1
        attrs |= {"data-number": True, "inputmode": only_digits and "numeric"}
        widget["type"] = "text"
    elif kind in _PICKERS:
        # mistakes.js brings the picker back, since it can tell when one is half filled in.
        attrs |= {"data-picker": kind, "placeholder": _PICKERS[kind]}
        widget["type"] = "text"
