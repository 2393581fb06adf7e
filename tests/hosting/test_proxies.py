"""Streams through the proxies of docs/hosting.md, which listen on a socket in a folder here."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest

pytestmark = pytest.mark.sqlite

CADDY = """{{
    admin off
}}
http:// {{
    bind unix/{folder}/socket
    reverse_proxy {site}
}}
"""
NGINX = """daemon off; master_process off; pid {folder}/pid; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen unix:{folder}/socket;
        location / {{ proxy_pass {site}; proxy_set_header Host $host; }}
    }}
}}
"""
PROXIES = {
    "caddy": (CADDY, ["run", "--adapter", "caddyfile", "--config"]),
    "nginx": (NGINX, ["-e", "stderr", "-c"]),
}


@pytest.fixture(params=PROXIES)
def through_a_proxy(request, cast, serve_the_cast):
    """Ann's client."""
    program = shutil.which(request.param, path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip(f"{request.param} is not installed.")
    settings, arguments = PROXIES[request.param]
    server = serve_the_cast()
    with TemporaryDirectory() as folder:  # A socket's path must be short.
        config, socket = Path(folder, "config"), Path(folder, "socket")
        config.write_text(settings.format(folder=folder, site=server.url))
        with subprocess.Popen([program, *arguments, config], env={"HOME": folder}) as proxy:
            while not socket.exists():
                assert proxy.poll() is None
                time.sleep(0.05)
            yield httpx.Client(
                transport=httpx.HTTPTransport(uds=str(socket), retries=5),
                base_url=server.url,
                cookies=server.visitor(cast.ann).cookies,
                timeout=60,
            )
            proxy.kill()


def test_news_is_not_held_back(through_a_proxy, cast):
    with through_a_proxy.stream("GET", "/stream/") as response:
        assert response.headers["Server"].lower().startswith(tuple(PROXIES))
        said = filter(None, response.iter_lines())
        assert next(said) == "data: moved"
        cast.do("wait", minutes=1)
        assert next(said) == f"data: moved {cast.campaign_id}"
