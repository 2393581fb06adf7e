from tests.cast import Cast


def test_a_gm_changes_a_dc_and_pastes_threats_and_a_player_sees_the_house_rules(browse):
    cast = Cast.assemble()
    gm = browse(cast.gm, cast.url("rule_table", "levels"))
    gm.press("Level 2")
    gm.fill({"DC": "19"})
    gm.press("Preview")
    gm.sees("DC changes from 12 to 19")
    gm.press("Change the rules")
    gm.sees("The rules are changed.")

    gm.visit(cast.url("rule_table", "threats"))
    gm.press("Paste a table")
    gm.fill({"Entries": "1. The drowned choir | Unnatural | 4"})
    gm.press("Preview", "Change the rules")
    gm.sees("The drowned choir")

    browse(cast.ann, cast.url("rules")).sees("The drowned choir House rule", "Level 2 House rule")


def test_a_pasted_table_outlives_a_preview_that_is_declined(browse):
    cast = Cast.assemble()
    gm = browse(cast.gm, cast.url("rule_table", "threats"))
    gm.press("Paste a table")
    gm.fill({"Entries": "The drowned choir | Unnatural | 4"})
    gm.press("Preview", "Leave them as they are")
    gm.visit(cast.url("rule_table", "threats"))
    gm.press("Paste a table", "Preview", "Back to what I typed")
    assert gm.field("Entries").input_value() == "The drowned choir | Unnatural | 4"

    gm.press("Preview", "Change the rules")
    gm.sees("The drowned choir")
    gm.visit(cast.url("paste_rows", "threats"))
    assert gm.field("Entries").input_value() == ""
