"""What ends when a password is changed."""

from campaign.models import User
from campaign.play import access


class EndOtherAccess:
    """Whoever knew the old password may have made a token, or asked for an address of their own.

    A guest who gets a password stops being a guest.

    This is a password validator because Django tells those of every change: by form, by reset
    link and by `changepassword`.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Any password will do."""

    def get_help_text(self) -> str:
        return "A new password revokes your API tokens."

    def password_changed(self, password: str, user: User) -> None:
        access.revoke_credentials(user)
        User.objects.filter(id=user.id).update(is_guest=False, only_campaign=None)
