import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    """A Bright Future campaign with a GM, two players with a character each, and an outsider."""
    return Cast.assemble()
