"""The kinds of value in a campaign file, with their limits."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
)

from campaign.exchange.campaign_file.ids import ID_PATTERN
from campaign.models.adventures import NOTES_LIMIT
from campaign.models.characters import WRITING_LIMIT
from mechanics.fields import LINE_LIMIT, NAME_LIMIT, PROSE_LIMIT


def _real_day(text: str) -> str:
    """Events take their time from it, so it has to be a day that every time zone can show."""
    if text and not 1 < date.fromisoformat(text).year < 9999:
        raise ValueError("that year is too far off")
    return text and date.fromisoformat(text).isoformat()


# Far enough inside what the columns hold that play can go on adding to them.
Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Minute = Annotated[int, Field(ge=0, le=10**15)]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1, 1, 3, tzinfo=UTC), le=datetime(9999, 12, 30, tzinfo=UTC))
]
Day = Annotated[str, AfterValidator(_real_day)]
Id = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]
Key = Annotated[str, StringConstraints(max_length=40)]
Digest = Annotated[str, StringConstraints(pattern="^([0-9a-f]{32})?$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LIMIT)]
Line = Annotated[str, StringConstraints(max_length=LINE_LIMIT)]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LIMIT)]
Writing = Annotated[str, StringConstraints(max_length=WRITING_LIMIT)]
Notes = Annotated[str, StringConstraints(max_length=NOTES_LIMIT)]
T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]
"""Use it for every list. Only the first error is shown, and building them all takes gigabytes."""
Values = dict[str, Any]
Scalar = str | int | float | None


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", use_enum_values=True)
