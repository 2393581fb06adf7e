"""Reading only the end of a long thread of comments."""

from typing import Any

from django.db.models import Case, F, QuerySet, UUIDField, When, Window
from django.db.models.functions import RowNumber

from campaign.models import Event
from campaign.visible.audiences import DECIDE_THE_READERS


def ends_of_threads(rows: QuerySet[Any], count: int, *apart: str, at: str = "") -> QuerySet[Any]:
    """The ids of rows that are events, or have one `at` a prefix, without the earlier comments.

    Comments are counted apart for each set of readers, and by the columns in `apart`. So whoever
    is reading, their newest `count` are there, and a secret one takes no place among them.
    """
    is_comment = {f"{at}kind": Event.Kind.COMMENT}
    about = When(**is_comment, then=F(f"{at}about"))
    thread = Case(about, default=F(f"{at}id"), output_field=UUIDField())
    alike = [*map(F, apart), *(F(at + name) for name in DECIDE_THE_READERS)]
    place = Window(RowNumber(), partition_by=(thread, *alike), order_by=f"-{at}seq")
    newest: QuerySet[Any] = rows.alias(place=place).filter(place__lte=count).values("id")
    return newest
