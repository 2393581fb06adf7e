import pytest

from campaign.play import people, planning, safety, words
from mechanics.actions import Command
from mechanics.creation import Newcomer
from mechanics.state import Audience


@pytest.fixture
def played(cast):
    """The cast after an evening that left some of everything, and a prompt waiting for Ann."""
    gm, threat = cast.viewer(), {"aspect": "trauma", "level": "4"}
    cast.add(Newcomer(name="The Stranger", hidden=True))
    people.write_about(
        gm, cast.akra, biography="Born at sea.", gm_notes="Is the heir.", gear="A rope."
    )
    safety.add_note(gm, "line", "Spiders")
    planning.add(gm, "The cellar", [Command("threat", str(cast.bram.id), threat)])
    cast.do("add_disorder", cast.bram, kind="absence")
    entry = words.Writing("Zoë’s secret", audience=Audience.PLAYER, bond=cast.akra.bonds.get())
    [writing] = words.write(cast.viewer(cast.ann), entry)
    words.comment(gm, writing, "Noted.")
    cast.do("edit_sheet", cast.akra, trauma=2)
    cast.do("threat", cast.akra, [1], **threat)
    return cast
