"""Reading FRAYED_PUBLIC_URL, from which every setting for a public site follows."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_USUAL_PORTS = {"http": 80, "https": 443}


def origin(url: str) -> str:
    """The address as a browser writes it in `Origin`. Empty stays empty."""
    if not (url := url.strip()):
        return ""
    try:
        parts = urlsplit(url.lower())
        port = parts.port
    except ValueError:
        raise _unusable(url) from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or extras:
        raise _unusable(url)
    host = (
        parts.netloc.removesuffix(f":{port}")
        if port == _USUAL_PORTS[parts.scheme]
        else parts.netloc
    )
    return f"{parts.scheme}://{host}"


def _unusable(url: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"FRAYED_PUBLIC_URL should look like https://frayed.example.org, with no path, not {url}"
    )
