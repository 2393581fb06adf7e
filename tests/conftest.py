from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from campaign import demo
from campaign.visible.viewer import viewer_of
from tests.built_once import built_once
from tests.cast import PASSWORD, Browserless, Cast

pytest_plugins = ["tests.hosting.servers"]


SLOW_FOLDERS = {"browser", "hosting"}
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the browser, hosting and slow tests")


def pytest_collection_modifyitems(config, items):
    """Tests are left out and never skipped, so that a skip always means something missing."""
    other_database = "sqlite" if connection.vendor == "postgresql" else "postgres"
    slow_too = config.getoption("--all") or config.args_source == config.ArgsSource.ARGS

    def is_wanted(item):
        is_slow = item.path.parent.name in SLOW_FOLDERS or item.get_closest_marker("exhaustive")
        return not item.get_closest_marker(other_database) and (slow_too or not is_slow)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Whatever a test has written, the rows still equal the sum of the events."""
    yield
    has_rows = DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")
    if has_rows and not item.get_closest_marker("damages_rows"):
        call_command("verify", stdout=StringIO())


@pytest.fixture
def cast(db):
    """A Bright Future campaign with a GM, two players with a character each, and an outsider."""
    return built_once(Cast.assemble)


@pytest.fixture
def demo_gms(db):
    """The GM's viewer of each campaign of the demo."""
    return built_once(_the_demo)


def _the_demo():
    return [viewer_of(gm.membership.user, gm.campaign.id) for gm in demo.create(PASSWORD)]


@pytest.fixture
def gm(cast):
    return Browserless(cast.gm)


@pytest.fixture
def ann(cast):
    return Browserless(cast.ann)


@pytest.fixture
def bob(cast):
    return Browserless(cast.bob)
