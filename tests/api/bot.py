import json

from django.test import Client

from campaign.models import ApiToken


class Bot:
    """A script with a token, and with no cookie and no CSRF token."""

    def __init__(self, user):
        self.token = ApiToken.objects.issue(user, "A bot")
        headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=b"", key=None):
        content = body if isinstance(body, bytes) else json.dumps(body)
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(f"/api/v1{path}", content, "application/json", headers=headers)

    def act(self, character, action, body=b"", key=None):
        return self.post(f"/characters/{character.id}/actions/{action}", body, key)


def answer(response):
    assert response.status_code == 200, response.content
    return response.json()


def detail(response, status):
    assert response.status_code == status, response.content
    [(key, sentence)] = response.json().items()
    assert key == "detail"
    assert isinstance(sentence, str)
    return sentence
