import atexit
import os
import shutil
import tempfile

os.environ["FRAYED_DATA_DIR"] = tempfile.mkdtemp(prefix="frayed-tests-")
atexit.register(shutil.rmtree, os.environ["FRAYED_DATA_DIR"], ignore_errors=True)

from campaign.config.settings import *  # noqa: F403
from campaign.config.settings import DATA_DIR, DATABASES, TEMPLATES

# Threads and live servers need a real file, with real locking.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0

TEMPLATES[1]["OPTIONS"]["environment"] = "tests.templating.watchful"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
