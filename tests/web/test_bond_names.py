import pytest

from mechanics.errors import Refused


def test_a_sheet_cannot_have_two_bonds_whose_names_differ_only_in_capitals(cast):
    with pytest.raises(Refused, match="already has a bond with mara"):
        cast.do("add_bond", cast.akra, name="mara")
