"""A link as a QR code, for `shared/_qr_code.html`."""

from typing import NamedTuple

import segno
from markupsafe import Markup

from campaign.serving.public_url import reach_warning


class QrCode(NamedTuple):
    url: str
    svg: Markup
    warning: str


def qr_code(url: str) -> QrCode:
    """Black on white in either theme, since not every camera reads the reverse."""
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff")
    return QrCode(url, Markup(svg), reach_warning(url))
