"""Reading a body, and turning whatever is wrong with a request into a 4xx with one sentence."""

from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.text import Truncator
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from pydantic_core import from_json

from campaign.play.keys import KeyReused
from mechanics.errors import Forbidden, Refused

LARGEST_BODY = 2_500_000
"""Enough for both texts of the longest page, where JSON takes twelve bytes for each character."""
_LONGEST_DETAIL = 500

REFUSED = (Refused, Http404, PermissionDenied, SuspiciousOperation, HttpError, ValidationError)


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        if len(request.body) > LARGEST_BODY:
            raise RequestDataTooBig
        # Unlike `json.loads`, this limits nesting, and lets in no NaN and no half of a character.
        body = from_json(request.body.decode("utf-8-sig"), allow_inf_nan=False)
        if not isinstance(body, dict):
            raise ValueError("it is not an object")
        return body


def refusal(status: int, detail: str, **headers: str) -> JsonResponse:
    body = {"detail": Truncator(detail).chars(_LONGEST_DETAIL)}
    return JsonResponse(body, status=status, headers=headers)


def refuse(request: HttpRequest, error: object) -> JsonResponse:
    """The JSON answer to any error in `REFUSED`."""
    match error:
        case AuthenticationError():
            detail = "Send a valid token as “Authorization: Bearer TOKEN”."
            return refusal(401, detail, **{"WWW-Authenticate": "Bearer"})
        case Forbidden() | PermissionDenied():
            return refusal(403, str(error))
        case Http404():
            return refusal(404, "There is no such thing, or it is not yours to see.")
        case KeyReused():
            return refusal(409, "This Idempotency-Key has been used for another request.")
        case Refused():
            return refusal(422, error.reason)
        case ValidationError(errors=[{"loc": ["body", *_]}, *_]) if not request.body:
            return refusal(422, "The body is missing.")
        case ValidationError():
            first = error.errors[0]
            return refusal(422, f"“{first['loc'][-1]}”: {first['msg']}.")
        # Ninja wraps whatever its parser raises.
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return refusal(413, f"A body can be {LARGEST_BODY / 10**6} MB at most.")
        case HttpError(__cause__=ValueError() as cause):
            return refusal(400, f"The body cannot be read as JSON: {cause}.")
    return refusal(400, "The request cannot be read.")
