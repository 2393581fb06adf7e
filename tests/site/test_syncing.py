import pytest
from django.db import connection

from campaign.store.syncing import unsynced

NORMAL, FULL = 1, 2


def level():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA synchronous").fetchone()[0]


@pytest.mark.sqlite
def test_other_writes_wait_for_the_disk_even_after_a_slight_one_fails(transactional_db):
    assert level() == FULL
    with pytest.raises(LookupError, match=str(NORMAL)), unsynced():
        raise LookupError(level())
    assert level() == FULL
