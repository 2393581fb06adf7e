from playwright.sync_api import expect

from campaign.models import Invitation
from tests.cast import PASSWORD


def test_a_sign_up_whose_first_answer_is_dropped_still_lets_the_newcomer_in(browse, cast):
    nia = browse(path=Invitation.objects.get().get_absolute_url())
    nia.press("choose one now")
    nia.fill({"Username": "Nia", "Password": PASSWORD, "The same password": PASSWORD})
    cookies = nia.page.context.cookies()

    def drop_the_answer(route):
        route.fetch(max_redirects=0)
        nia.page.context.clear_cookies()
        nia.page.context.add_cookies(cookies)
        route.continue_()

    nia.page.route("**/invitations/**", drop_the_answer, times=1)
    nia.press("Join")
    expect(nia.page.get_by_role("banner")).to_contain_text("Nia")
    assert nia.page.url.endswith(cast.url("new_character"))
