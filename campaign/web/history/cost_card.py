"""A picture of what a game session cost, laid out for `history/card.svg`.

It is drawn as SVG so that the reader's own fonts can spell any name. `card.js` saves it as a PNG.
"""

from base64 import b64encode
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from campaign.visible.faces import Face
from campaign.visible.viewer import Viewer
from campaign.web.history.previously import gravest, in_brief
from campaign.web.history.recaps import Cost, Recap

WIDTH = 1200
MOST_ROWS = 8
_TOP, _ROW, _BOTTOM = 230, 124, 70


class Row(NamedTuple):
    top: int
    name: str
    face: Face
    portrait: str
    """The portrait as a data address, since a picture cannot fetch another."""
    scores: str
    moment: str
    broke: bool


class Card(NamedTuple):
    label: str
    title: str
    rows: list[Row]
    footer: str

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, _TOP + _ROW * len(self.rows) + _BOTTOM


def cost_card(onlooker: Viewer, public: Recap) -> Card | None:
    """It is made to be passed on, so give it the recap that everyone may read."""
    costs = {cost.character_id: cost for cost in public.costs}
    moments = gravest([scene for scene in public.scenes if not scene.is_left_out])
    marked = onlooker.characters().filter(id__in=[*costs, *filter(None, moments)])
    cast = list(marked.order_by("npc", "order"))
    if not cast:
        return None
    pictures = onlooker.campaign.pictures.filter(id__in=[each.picture_id for each in cast])
    portraits = {id: _as_address(webp) for id, webp in pictures.values_list("id", "thumbnail")}
    rows = [
        Row(
            top=_TOP + _ROW * place,
            name=_fitted(each.name, 24),
            face=onlooker.portrayal.face_of(each.id, each.name),
            portrait=portraits.get(each.picture_id, "") if each.picture_id else "",
            scores=_those_that_fit(list(_scores(costs.get(each.id))), " · ", 38),
            moment=_those_that_fit(in_brief(moment), " ", 88) if moment else "",
            broke=bool(moment and moment.mark == "break"),
        )
        for place, each in enumerate(cast[:MOST_ROWS])
        for moment in [moments.get(each.id)]
    ]
    title, more = public.ending.title if public.ending else "", len(cast) - len(rows)
    words = onlooker.rules.book_words
    session = words.say("session", number=public.number)
    return Card(
        label=f"{_fitted(onlooker.campaign.name, 40)} · {_fitted(session, 26)}",
        title=_fitted(title or words.cost, 34),
        rows=rows,
        footer=words.say("more", number=more) if more else words.cost if title else "",
    )


def _scores(cost: Cost | None) -> Iterator[str]:
    for shift in cost.shifts if cost else ():
        yield f"{shift.label} {', '.join(f'{old} → {new}' for old, new in shift.runs)}"


def _as_address(webp: bytes | memoryview) -> str:
    return f"data:image/webp;base64,{b64encode(webp).decode()}"


def _those_that_fit(parts: list[str], between: str, room: int) -> str:
    """Only the first is ever cut short."""
    while len(parts) > 1 and len(between.join(parts)) > room:
        parts = parts[:-1]
    return _fitted(between.join(parts), room)


def _fitted(text: str, room: int) -> str:
    """SVG wraps nothing, and XML takes no control characters. A wide letter counts as two."""
    kept = ""
    for letter in filter(str.isprintable, " ".join(text.split())):
        room -= 2 if east_asian_width(letter) in "WF" else 1
        if room < 0:
            return f"{kept.rpartition(' ')[0] or kept}…"
        kept += letter
    return kept
