"""Discord's limits, which the stand-in holds everything to."""


def fits(text, longest):
    return bool(text.strip()) and len(text.encode("utf-16-le")) // 2 <= longest


def check_message(body):
    assert fits(body["content"], 2000)
    assert body["allowed_mentions"]["parse"] == []
    rows = body.get("components", [])
    assert len(rows) <= 5
    parts = [part for row in rows for part in row["components"]]
    assert len({part["custom_id"] for part in parts}) == len(parts)
    for row in rows:
        kinds = [part["type"] for part in row["components"]]
        assert kinds == [3] or (set(kinds) == {2} and len(kinds) <= 5)
    for part in parts:
        _check_part(part)


def check_callback(callback):
    data = callback.get("data")
    if callback["type"] in (4, 7):
        check_message(data)
    elif callback["type"] == 8:
        assert len(data["choices"]) <= 25
        assert all(fits(each["name"], 100) and fits(each["value"], 100) for each in data["choices"])
    elif callback["type"] == 9:
        assert fits(data["custom_id"], 100)
        assert fits(data["title"], 45)
        assert 1 <= len(data["components"]) <= 5
        for label in data["components"]:
            assert fits(label["label"], 45)
            assert fits(label.get("description", "none"), 100)
            _check_part(label["component"])


def _check_part(part):
    assert fits(part["custom_id"], 100)
    if part["type"] == 2:
        assert fits(part["label"], 80)
    elif part["type"] == 3:
        options = part["options"]
        assert 1 <= len({each["value"] for each in options}) == len(options) <= 25
        assert sum(each["default"] for each in options) <= 1
        for each in options:
            assert all(
                fits(each.get(key, "none"), 100) for key in ("label", "value", "description")
            )
    else:
        assert 1 <= part["max_length"] <= 4000
