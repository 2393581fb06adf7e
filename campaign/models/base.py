from uuid import uuid4

from django.db import models

WITH_THE_CAMPAIGN = models.DO_NOTHING
"""`on_delete` for a link between rows that are only ever deleted together, when their campaign is.

Django can then delete each table in one statement, without loading a long history first.
"""


class RandomId(models.Model):
    """Ids appear in links, where consecutive numbers would betray secret rows."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True
