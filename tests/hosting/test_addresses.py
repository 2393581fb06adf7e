import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.config.parsing import database, origin
from campaign.serving.public_url import absolute_url, reach_warning
from tests.accounts.visiting import newcomer
from tests.hosting.sites import manage

PUBLIC = "https://frayed.example.org"


@pytest.mark.parametrize(
    ("host", "warning"),
    [
        ("127.0.0.1:8000", "only on the computer"),
        ("localhost", "only on the computer"),
        ("[::1]:8000", "only on the computer"),
        ("0.0.0.0:8000", "only on the computer"),
        ("192.168.1.20:8000", "same network"),
        ("100.64.0.7", "same network"),
        ("laptop:8000", "same network"),
        ("laptop.local", "same network"),
    ],
)
def test_a_link_that_does_not_work_everywhere_gets_a_warning(host, warning):
    assert warning in reach_warning(f"http://{host}/invitations/x/")


def test_the_public_address_comes_before_the_requests_and_the_servers(db, rf, settings):
    request = rf.get("/", HTTP_HOST="laptop:81")
    assert absolute_url(request, "/a/") == "http://laptop:81/a/"
    assert absolute_url(None, "/a/") == "http://127.0.0.1:8000/a/"
    settings.PUBLIC_URL = PUBLIC
    assert absolute_url(request, "/a/") == absolute_url(None, "/a/") == f"{PUBLIC}/a/"
    assert reach_warning(PUBLIC) == ""


@pytest.mark.parametrize("typed", [f"{PUBLIC}/", f" {PUBLIC.upper()}\r", f"{PUBLIC}:443"])
def test_the_public_address_may_be_typed_loosely(typed):
    assert origin(typed) == PUBLIC


@pytest.mark.parametrize(
    "typed", ["frayed.example.org", f"{PUBLIC}/play", f"{PUBLIC}:x", "https://"]
)
def test_an_unusable_public_address_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="should look like"):
        origin(typed)


def test_a_database_url_must_be_postgresqls(tmp_path):
    with pytest.raises(ImproperlyConfigured, match="should look like postgres"):
        database("mysql://localhost/frayed", tmp_path)


@pytest.mark.sqlite
def test_the_public_address_alone_makes_a_site_fit_for_a_proxy(serve):
    server = serve(FRAYED_PUBLIC_URL=PUBLIC)
    check = manage(
        server.folder, "check", "--deploy", "--fail-level=WARNING", FRAYED_PUBLIC_URL=PUBLIC
    )
    assert check.returncode == 0, check.stderr
    link = server.wait_for(rf"{PUBLIC}/accounts/owner/\S+").removeprefix(PUBLIC)
    with server.visitor() as direct:
        assert direct.get("/healthz").status_code == 200
        assert direct.get(link).headers["Location"] == PUBLIC + link
    proxied = {"Host": "frayed.example.org", "Origin": PUBLIC, "X-Forwarded-Proto": "https"}
    with server.visitor(headers=proxied) as proxy:
        assert proxy.get(link, headers={"Host": "other.example"}).status_code == 400
        answer = proxy.post(link, data=newcomer())
    assert answer.status_code == 302
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    secure = {cookie.name for cookie in answer.cookies.jar if cookie.secure}
    assert secure >= {"sessionid", "csrftoken"}
