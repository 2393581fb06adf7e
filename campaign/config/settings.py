"""Settings. A host changes them through the environment: see docs/hosting.md."""

import os
from contextlib import suppress
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from campaign.config.parsing import database, email, origin, sender
from campaign.serving.secret import key_in

# Not django-environ's reader, which takes a value that starts with $ for another variable's name.
env = os.environ

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR / "assets" if (PACKAGE_DIR / "assets").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.get("FRAYED_DATA_DIR", "") or platformdirs.user_data_dir("frayed"))
DATA_DIR = DATA_DIR.expanduser().resolve()
STATIC_ROOT = DATA_DIR / "static"
# Some commands need no data folder, and the others explain what is wrong with it.
with suppress(OSError):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    STATIC_ROOT.mkdir(exist_ok=True)

# `serve` tells its workers these two.
SECRET_KEY = env.get("FRAYED_SECRET_KEY", "") or SimpleLazyObject(lambda: key_in(DATA_DIR))
SERVED_URL = env.get("FRAYED_SERVED_URL", "http://127.0.0.1:8000")

DEBUG = False
OPEN_SIGN_UP = environ.Env.parse_value(env.get("FRAYED_OPEN_SIGN_UP", ""), bool)

PUBLIC_URL = origin(env.get("FRAYED_PUBLIC_URL", ""))
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
# A laptop's address changes from one network to the next, and no mail is built from it.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _public_host = urlsplit(PUBLIC_URL).netloc
    ALLOWED_HOSTS = [split_domain_port(_public_host)[0], "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public_host
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask to extend HSTS to subdomains, which may be the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SENDS_MAIL = bool(env.get("EMAIL_URL", ""))
if SENDS_MAIL:
    _mail = email(env["EMAIL_URL"].strip())
    vars().update(_mail)
    DEFAULT_FROM_EMAIL = env.get("EMAIL_FROM") or sender(_mail["EMAIL_HOST_USER"], PUBLIC_URL)
    EMAIL_TIMEOUT = 10

DISCORD_APPLICATION_ID = env.get("DISCORD_APPLICATION_ID", "").strip()
DISCORD_PUBLIC_KEY = env.get("DISCORD_PUBLIC_KEY", "").strip()
DISCORD_BOT_TOKEN = env.get("DISCORD_BOT_TOKEN", "").strip()

INSTALLED_APPS = [
    "campaign",
    "mechanics",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "bootstrap",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "ninja",
]

MIDDLEWARE = [
    "campaign.config.middleware.Forwarded",
    "campaign.config.middleware.FinishReading",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.config.middleware.AheadOfLongWork",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.accounts.logins.KeepGuestsSignedIn",
    "campaign.config.middleware.LoginRequired",
    "campaign.config.middleware.ReaderMiddleware",
    "campaign.web.shared.drawing.link_marks.ResolveLinks",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "campaign.config.urls"
WSGI_APPLICATION = "campaign.config.wsgi.application"

TEMPLATES = [
    # For the templates of form fields and of the API's documentation, which libraries bring.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "environment": "campaign.web.shared.drawing.jinja.environment",
            "context_processors": ["campaign.web.frame.views.layout"],
        },
    },
]
FORM_RENDERER = "campaign.web.shared.forms.rendering.Renderer"
# The game editor draws a table of 100 entries, with all their effects, as one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 7000
# A page's form sends two texts, each as opened and as edited, at up to twelve bytes a character.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5_000_000
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

DATABASES = {"default": database(env.get("DATABASE_URL", ""), DATA_DIR)}

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "campaign.accounts.passwords.EndOtherAccess"},
]

# The pair, since an address alone is a whole household, and a name alone anyone can lock.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.accounts.throttle.lockout_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

STATIC_URL = "/static/"
_FONTS = ("cinzel", "dm_serif_display", "marcellus", "russo_one", "share_tech")
STATICFILES_DIRS = [
    ASSETS_DIR / "static",
    *((f"fonts/{name}", str(files(f"fontpkg_{name}") / "files")) for name in _FONTS),
]
BORROWED_STATIC_FILES = [
    "bootstrap/css/bootstrap.min.css",
    "django_htmx/htmx-2.min.js",
    "ninja/swagger-ui-bundle.js",
    "ninja/swagger-ui.css",
]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "campaign.serving.static.BorrowedFilesFinder",
]
STORAGES = {"staticfiles": {"BACKEND": "campaign.serving.static.Storage"}}
WHITENOISE_USE_FINDERS = True

# With DEBUG off, Django would only mail its errors.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}

USE_I18N = False
TIME_ZONE = "UTC"
