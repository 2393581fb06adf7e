from campaign.play import words
from tests.cast import Browserless, Cast, narrate
from tests.site.reading import text


def test_the_home_page_counts_what_others_did_since_the_last_look(cast, ann):
    ann.get(cast.url("timeline"))
    narrate(cast, "Rain.")
    narrate(cast, "A spy.", audience="gm")
    words.write(cast.viewer(cast.ann), words.Writing("My own."))
    cast.do("wait", minutes=5)
    home = text(ann.get("/"))
    assert all(s in home for s in ("2 new", "Rain.", "Time passes"))
    ann.post("/read/")
    assert " new" not in text(ann.get("/"))


def test_the_home_page_says_what_each_activity_does_and_why_one_is_unavailable(cast, bob):
    cast.do("end_session", activities=2)
    home = text(bob.get("/"))
    assert all(
        s in home for s in ("2 activities left", "Regain Stability", "Bram has no bonds yet.")
    )


def test_a_game_with_no_activities_shows_no_counter(db):
    cast = Cast.assemble("highwayman")
    cast.do("end_session")
    pages = [Browserless(cast.ann).get(url) for url in ("/", cast.url("campaign"))]
    assert not any("activit" in text(page) for page in pages)


def test_a_player_who_was_away_comes_back_to_the_recaps_and_their_activities(cast, ann):
    cast.do("end_session", recap="Ann was here.")
    cast.do("mark_away", cast.akra, keep_activities=True)
    cast.do("start_session")
    cast.do("end_session", recap="The bridge fell.")
    cast.do("mark_back", cast.akra)
    ann.post("/read/")
    home = text(ann.get("/"))
    assert ["The bridge fell." in home, "Ann was here." in home] == [True, False]
    assert "2 activities left" in home
