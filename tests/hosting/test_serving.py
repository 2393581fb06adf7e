import re
import signal
import socket
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from campaign.serving import network
from campaign.serving.secret import key_in
from campaign.serving.static import collect_if_changed
from tests.accounts.visiting import newcomer
from tests.hosting.sites import PATIENCE, manage

# These sites have SQLite files of their own, so a run on PostgreSQL would only repeat them.
pytestmark = pytest.mark.sqlite
SCENARIO = Path(__file__).parents[1] / "scenarios" / "bright-future.json"


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def explains(result, reason):
    return result.returncode == 1 and reason in result.stderr and "Traceback" not in result.stderr


def test_a_new_site_goes_from_the_printed_link_to_a_logged_in_owner(serve):
    server = serve()
    link = server.wait_for(r"http://\S+/accounts/owner/\S+")
    with server.visitor() as owner:
        assert owner.get("/healthz").status_code == 200
        home = owner.post(link, data=newcomer(), follow_redirects=True)
        assert "The site is yours" in home.text
        files = re.findall(r'"(/static/[^"]+)"', home.text)
        assert files
        for file in files:
            answer = owner.get(file, headers={"Accept-Encoding": "br"})
            assert answer.headers.get("Content-Encoding") == (None if ".png" in file else "br")
            assert "immutable" in answer.headers["Cache-Control"]
    for private in ("secret-key", "frayed.sqlite3"):
        assert stat.S_IMODE((server.folder / private).stat().st_mode) == 0o600

    port = server.url.rpartition(":")[2]
    assert explains(manage(server.folder, "serve", "--port", port), f"Port {port} is in use")
    assert server.end() == 0
    assert "Traceback" not in server.printed


def test_an_older_database_is_backed_up_before_its_upgrade_and_a_newer_one_is_refused(
    serve, new_folder
):
    folder = new_folder()
    manage(folder, "migrate", "campaign")
    assert explains(manage(folder, "verify"), "older release")
    server = serve(folder=folder)
    assert server.url
    server.end()
    [backup] = (folder / "backups").iterdir()
    assert str(backup) in server.printed
    lockouts = "SELECT name FROM sqlite_master WHERE name = 'axes_accessattempt'"
    assert not sql(backup, lockouts)
    assert sql(folder / "frayed.sqlite3", lockouts)

    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_x', 0)"
    sql(folder / "frayed.sqlite3", later)
    assert explains(manage(folder, "serve", "--port=0"), "newer release")


def test_closing_the_terminal_frees_the_port(serve):
    # A child inherits an ignored hang-up, as under `nohup`.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    server = serve()
    signal.signal(signal.SIGHUP, before)
    port = int(server.url.rpartition(":")[2])
    server.process.send_signal(signal.SIGHUP)
    server.process.communicate(timeout=PATIENCE)
    assert serve(f"--port={port}", folder=server.folder).url == server.url


def test_an_unusable_data_folder_stops_serve_but_not_play(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert explains(manage(folder, "serve", "--port=0"), "Cannot write in the data folder")
    assert manage(folder, "play", SCENARIO).returncode == 0


def test_a_damaged_database_is_explained(tmp_path):
    (tmp_path / "frayed.sqlite3").write_text("A shopping list. " * 100)
    assert explains(manage(tmp_path, "serve", "--port=0"), "not a database")


def test_an_unreachable_database_is_explained(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://frayed:hush@127.0.0.1:{silent.getsockname()[1]}/frayed"
        result = manage(tmp_path, "serve", "--port=0", DATABASE_URL=url)
    assert explains(result, "The database cannot be used")
    assert "hush" not in result.stderr


def test_a_command_does_not_mistake_an_empty_folder_for_a_site(tmp_path):
    assert explains(manage(tmp_path, "verify"), "There is no site in")
    assert not (tmp_path / "frayed.sqlite3").exists()


def test_racing_starts_agree_on_one_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        [key] = set(pool.map(key_in, [tmp_path] * 16))
    assert len(key) >= 50
    assert [each.name for each in tmp_path.iterdir()] == ["secret-key"]


def test_every_file_that_a_template_names_is_collected_and_few_others(collected, settings):
    templates = "".join(each.read_text() for each in settings.ASSETS_DIR.glob("templates/**/*.*"))
    named = set(re.findall(r"{{ static\(['\"](.+?)['\"]", templates))
    assert named >= set(settings.BORROWED_STATIC_FILES)
    assert [name for name in named if not (collected / name).exists()] == []
    assert not (collected / "bootstrap/js").exists()


def test_static_files_are_collected_again_only_when_they_change(settings, tmp_path):
    source, root = tmp_path / "source", tmp_path / "root"
    source.mkdir()
    settings.BORROWED_STATIC_FILES, settings.STATICFILES_DIRS = [], [source]
    settings.STATIC_ROOT = root
    (source / "a.css").write_text("first")
    collect_if_changed()
    (root / "a.css").write_text("untouched")
    collect_if_changed()
    assert (root / "a.css").read_text() == "untouched"
    (source / "a.css").write_text("second")
    collect_if_changed()
    assert [each.read_text() for each in root.glob("a*.css")] == ["second", "second"]


def test_on_every_network_the_address_to_share_is_the_home_networks(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    assert network.Endpoint("0.0.0.0", 80).urls() == [
        "http://192.168.1.20:80",
        "http://172.17.0.1:80",
    ]
    assert network.Endpoint("::1", 80).urls() == ["http://[::1]:80"]
