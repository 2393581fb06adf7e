from django.contrib.auth import get_user

from tests.cast import PASSWORD, Browserless


def who(client):
    """The name that this client is logged in under, or an empty one."""
    return get_user(client).get_username()


def log_in(name, password=PASSWORD, client=None, **request):
    answers = {"username": name, "password": password}
    return (client or Browserless()).post("/accounts/login/", answers, **request)


def newcomer(name="Nia", **changes):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD} | changes


def after_posting(path, answers):
    """A new browser that has sent this form. Logging in gives it another CSRF token."""
    client = Browserless()
    client.post(path, answers)
    client.defaults["HTTP_X_CSRFTOKEN"] = client.cookies["csrftoken"].value
    return client
