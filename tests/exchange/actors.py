"""Small actors, in the shapes that Foundry's systems export."""


def dnd5e(body="system", items=None, **more):
    scores = {"str": 8, "dex": 12, "con": 14, "int": 16, "wis": 13, "cha": 18}
    abilities = {key: {"value": score, "proficient": 0} for key, score in scores.items()}
    abilities["cha"]["proficient"] = 1
    classes = [{"type": "class", body: {"levels": levels}} for levels in (3, 2)]
    return {
        "name": "Zoë",
        "type": "character",
        body: {"abilities": abilities, "attributes": {"hp": {"value": 20, "max": 31}}, **more},
        "items": classes if items is None else items,
    }


def blades(**more):
    dots = {
        "insight": {"hunt": 2, "study": "1", "survey": [0], "tinker": "0"},
        "prowess": {"finesse": [1], "prowl": ["2"], "skirmish": 3, "wreck": None},
        "resolve": {"attune": 0, "command": 0, "consort": 0, "sway": 0},
    }
    attributes = {
        name: {"skills": {action: {"value": value} for action, value in actions.items()}}
        for name, actions in dots.items()
    }
    body = {"attributes": attributes, "stress": {"value": [4]}, **more}
    return {"name": "Cross", "type": "character", "system": body, "items": []}


def buried_secrets(**more):
    actions = {"hunt": {"value": 1}, "sway": {"value": "2"}, "attune": {"value": 1}}
    body = {"actions": actions, "stress": {"value": 2}, **more}
    return {"name": "Vale", "type": "character", "data": body, "items": []}
