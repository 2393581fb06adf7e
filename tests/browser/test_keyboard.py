"""An evening with no mouse, and what a screen reader is told at each step."""

from playwright.sync_api import expect

from tests.browser.person import PHONE

MOST_TABS = 80
IS_BEHIND = """goal =>
    document.activeElement.compareDocumentPosition(goal) === Node.DOCUMENT_POSITION_PRECEDING"""


def tab_to(person, goal):
    for _ in range(MOST_TABS):
        if goal.evaluate("goal => goal === document.activeElement"):
            return
        # Tabbing past the page's end would go into the browser's own controls.
        person.page.keyboard.press("Shift+Tab" if goal.evaluate(IS_BEHIND) else "Tab")
    raise AssertionError(f"The Tab key never reaches {goal}")


def use(person, *names):
    for name in names:
        tab_to(person, person.control(name))
        person.page.keyboard.press("Enter")
        person.wait_for_the_answer()


def write(person, label, words):
    tab_to(person, person.field(label))
    person.page.keyboard.type(words)


def focus(person):
    return person.page.locator(":focus")


def is_told(person, words):
    """A screen reader reads out a live region that changes, and whatever takes the focus."""
    spoken = person.page.locator("[aria-live], [role=status], [role=alert], :focus")
    expect(spoken.filter(has_text=words, visible=True).first).to_be_attached()


def test_an_evening_is_played_by_keyboard_alone(browse, cast):
    cast.do("set_counter", cast.akra, counter="HP", value=10, maximum=10)
    gm = browse(cast.gm, cast.url("screen"))
    ann = browse(cast.ann, cast.url("character", cast.akra), screen=PHONE)

    write(gm, "A check, in one line", "Akra trauma 3\n")
    is_told(gm, "Akra")
    ann.look_again()
    is_told(ann, "the GM asks for a roll")
    use(ann, "Type my dice")
    write(ann, "d20", "21\n")
    is_told(ann, "A d20 shows 1 to 20, not 21.")
    write(ann, "d20", "")
    ann.page.keyboard.press("Control+a")
    ann.page.keyboard.type("1\n")
    is_told(ann, "Trauma down")
    use(ann, "Done")
    expect(focus(ann)).to_have_count(1)

    use(ann, "Lose 1 HP")
    is_told(ann, "9 of 10")
    expect(focus(ann)).to_have_accessible_name("Lose 1 HP")

    use(ann, "X-card")
    gm.look_again()
    is_told(gm, "X-card")
    expect(focus(ann)).to_have_count(1)

    use(gm, "Narrate")
    expect(gm.dialog).to_have_accessible_name("Narrate")
    gm.page.keyboard.type("The lamp goes out.")
    use(gm, "Add to the timeline")
    expect(gm.page.locator("#toast")).not_to_be_empty()
    expect(focus(gm)).to_have_accessible_name("Narrate")

    use(gm, "End the game session")
    use(gm, "End the game session")
    is_told(gm, "ends")
    use(ann, "+3 Trauma")
    is_told(ann, "Trauma up")
