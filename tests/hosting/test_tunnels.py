"""A tunnel ends HTTPS and connects from this computer. Caddy stands in for one."""

import shutil
import socket
import ssl
import subprocess

import httpx
import pytest
import trustme

from tests.accounts.visiting import newcomer
from tests.cast import Browserless

CADDY = """{{
    admin off
    auto_https off
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls {folder}/site.pem {folder}/site.pem
    reverse_proxy {site}
}}
"""


@pytest.fixture
def tunnel(serve, tmp_path):
    """A server with no settings, and a client that comes to it by HTTPS."""
    if not shutil.which("caddy"):
        pytest.skip("caddy is not installed.")
    server, authority, trusting = serve(), trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        tmp_path / "site.pem"
    )
    site = server.url
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "Caddyfile").write_text(CADDY.format(port=port, folder=tmp_path, site=site))
    command, url = [shutil.which("caddy"), "run"], f"https://localhost:{port}"
    with subprocess.Popen(
        command, cwd=tmp_path, env={"HOME": tmp_path}, stderr=subprocess.DEVNULL
    ) as caddy:
        try:
            transport = httpx.HTTPTransport(verify=trusting, retries=8)
            yield server, httpx.Client(base_url=url, transport=transport, headers={"Origin": url})
        finally:
            caddy.kill()


@pytest.mark.sqlite
def test_with_no_setting_people_log_in_through_a_tunnel_and_get_secure_cookies(tunnel):
    server, browser = tunnel
    link = server.wait_for(r"/accounts/owner/\S+")
    token = browser.get(link, timeout=60).cookies["csrftoken"]
    answer = browser.post(link, data=newcomer(csrfmiddlewaretoken=token), timeout=60)
    assert answer.status_code == 302
    assert {each.name for each in browser.cookies.jar if each.secure} >= {"sessionid", "csrftoken"}
    assert "You are in no campaign yet" in browser.get("/", timeout=60).text


@pytest.mark.parametrize(
    ("peer", "behind_proxy", "believed"),
    [
        ("127.0.0.1", False, True),
        ("::1", False, True),
        ("::ffff:127.0.0.1", False, True),
        ("192.168.1.7", False, False),
        ("192.168.1.7", True, True),
        ("8.8.8.8", True, False),
    ],
)
def test_whose_forwarded_headers_are_believed(db, settings, peer, behind_proxy, believed):
    settings.BEHIND_PROXY = behind_proxy
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.1, 203.0.113.9"}
    answer = Browserless().get("/accounts/login/", headers=headers, REMOTE_ADDR=peer)
    assert answer.wsgi_request.META["REMOTE_ADDR"] == ("203.0.113.9" if believed else peer)
    assert bool(answer.cookies["csrftoken"]["secure"]) == believed
