import pytest
from django.template import engines
from django.test import RequestFactory

from campaign.web.shared.drawing.template_functions import querystring


def drawn(source, **context):
    return engines["jinja2"].env.from_string(source).render(context).strip()


def test_every_template_compiles():
    site = engines["jinja2"].env
    assert len([site.get_template(name) for name in site.list_templates()]) > 150


def test_the_suite_notices_a_method_that_is_printed_and_not_called():
    with pytest.raises(AssertionError, match="without calling it"):
        drawn("{{ name.upper }}", name="Akra")


@pytest.mark.parametrize(
    ("given", "changes", "wanted"),
    [
        ("", {"page": 2}, "?page=2"),
        ("q=a+%26+b&page=2", {"page": 3}, "?q=a+%26+b&page=3"),
        ("q=ida&page=2", {"page": None}, "?q=ida"),
        ("page=2", {"page": None}, "?"),
    ],
)
def test_a_link_keeps_the_rest_of_the_pages_query(given, changes, wanted):
    assert querystring({"request": RequestFactory().get(f"/?{given}")}, **changes) == wanted
