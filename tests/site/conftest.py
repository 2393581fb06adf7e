import pytest

from tests.cast import Browserless


@pytest.fixture
def gm(cast):
    return Browserless(cast.gm)


@pytest.fixture
def ann(cast):
    return Browserless(cast.ann)


@pytest.fixture
def bob(cast):
    return Browserless(cast.bob)
