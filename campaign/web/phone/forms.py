from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode

from campaign.notices.push.client import is_a_push_service

_DAMAGED = "This browser's keys for notifications could not be read."


class SubscriptionForm(forms.Form):
    """What a browser's push manager gives, with the keys in URL-safe Base64."""

    endpoint = forms.CharField()
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?$", error_messages={"invalid": _DAMAGED})
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?$", error_messages={"invalid": _DAMAGED})

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not is_a_push_service(endpoint):
            raise forms.ValidationError(
                "Frayed does not know this browser's push service. "
                "It works with those of Chrome, Edge, Firefox and Safari."
            )
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError(_DAMAGED) from None
        return key


class TabForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    is_in_front = forms.BooleanField(required=False)
