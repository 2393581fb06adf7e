"""Settings for the workers of `serve --dev`, which show errors to this computer alone."""

from campaign.config.settings import *  # noqa: F403
from campaign.config.settings import MIDDLEWARE

DEBUG = True
MIDDLEWARE = ["campaign.config.local_only.LocalOnly", *MIDDLEWARE]
