import re

from campaign.play import words
from tests.site.reading import text


def test_the_digest_shows_who_acted_and_who_has_not(cast, gm):
    cast.do("check", cast.akra, [9], by=cast.ann, ability="str", dc=5)
    cast.do("end_session")
    cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    digest = text(gm.get(cast.url("digest")))
    assert re.search("Yet to act Bram ?: 1 activity unspent.*Akra makes time for Mara", digest)
    assert "Strength" not in digest


def test_the_digest_shows_a_comment_once(cast, gm):
    [ending] = cast.do("end_session")
    [rested] = cast.do("recuperate", cast.akra, by=cast.ann, trauma=1)
    words.comment(cast.viewer(cast.bob), rested, "Sleep well.")
    words.comment(cast.viewer(cast.bob), ending, "What a night.")
    digest = text(gm.get(cast.url("digest")))
    assert [digest.count("Sleep well."), digest.count("What a night.")] == [1, 1]
