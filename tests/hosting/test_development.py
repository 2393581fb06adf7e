"""`serve --dev`."""

from tests.hosting.sites import manage


def test_only_this_computer_is_shown_errors(serve):
    server = serve("--dev")
    assert "DEBUG = True" in server.visitor().get("/no-such-page/").text
    for headers in {"X-Forwarded-For": "127.0.0.1"}, {"Host": "rebound.example"}:
        refused = server.visitor(headers=headers).get("/no-such-page/")
        assert (refused.status_code, "DEBUG" in refused.text) == (403, False)


def test_it_will_not_listen_to_a_network(new_folder):
    refused = manage(new_folder(), "serve", "--dev", "--port=0", "--host=0.0.0.0")
    assert "--dev answers only this computer" in refused.stderr
