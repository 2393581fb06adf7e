"""Trying everything that a player can send, and keeping the answers but none of the effects."""

from django.db import transaction

from campaign.web.shared.forms.inputs import encoded
from tests.api.bot import Bot, answer
from tests.cast import Browserless
from tests.site.reading import IN_DIALOG, button, form_in, inputs, source

FACES = (1, 12, 45)
"""With 45, the paired campaigns' SAN tests pass in one and fail in the other."""
HIDDEN_NAMES = ("The zeppelin pilot", "The hangar")


def answers_to_submissions(cast, hidden_names=HIDDEN_NAMES):
    """What Ann is answered, by a description of what she sent.

    Once a roll is saved, what comes of it may rightly differ. Until then, nothing may.
    """
    client, bot, answers = Browserless(cast.ann), Bot(cast.ann), {}

    def attempt(what, send, *args, rolls=False, **more):
        with transaction.atomic():
            before = cast.campaign.last_seq
            response = send(*args, **more)
            saved = cast.campaign.last_seq != before
            said = "saved" if saved and rolls else source(response) + response.get("HX-Trigger", "")
            answers[f"answer {len(answers)} to {what}"] = f"{response.status_code} {said}"
            transaction.set_rollback(True)
        return response

    for action in answer(bot.get(f"/characters/{cast.akra.id}"))["actions"]:
        key, prompt, rolls = action["key"], action["prompt"], action["rolls"]
        given = {each["key"]: _a_value(each) for each in action["inputs"] if _is_needed(each)}
        throws = [[], *([face] * n for face in FACES for n in (1, 2))] if rolls else []
        for dice in [None, *throws]:
            step = {"with": given, "prompt": prompt, "dice": dice}
            attempt(f"{key} {dice}", bot.act, cast.akra, key, step, rolls=rolls)
        url = cast.url("character_action", cast.akra, key) + (f"?prompt={prompt}" if prompt else "")
        form = inputs(**{name: encoded(value) for name, value in given.items()})
        attempt(f"{key}'s form", client.post, url, form, headers=IN_DIALOG, rolls=rolls)
        if action["takes_dice"]:
            url = button(url, "type")
            asked = attempt(
                f"{key}, to type", client.post, url, form, headers=IN_DIALOG, rolls=True
            )
            boxes = form_in(asked) if asked.status_code == 200 and "<form" in source(asked) else {}
            dice = [name for name in boxes if name.startswith("die-")]
            for face, more in [*((face, {}) for face in FACES), (45, {"site-rolls": "yes"})]:
                typed = boxes | dict.fromkeys(dice, face) | more
                attempt(f"{key} {face}", client.post, url, typed, headers=IN_DIALOG, rolls=True)

    here = f"/campaigns/{cast.campaign_id}"
    for name in hidden_names:
        attempt(f"a bond with {name}", bot.act, cast.akra, "add_bond", {"with": {"name": name}})
        attempt(f"a character called {name}", bot.post, f"{here}/characters", {"name": name})
        attempt(f"a page called {name}", bot.post, f"{here}/pages", {"name": name})
        for route, form in (
            ("new_page", {"name": name, "kind": "person", "audience": "everyone"}),
            ("write", {"text": f"Who is [[{name}]], @{name}?", "audience": "everyone"}),
            ("new_character", {"name": name, "bond0-name": name}),
        ):
            rolls = route == "new_character"  # Some games roll a new sheet's scores.
            url = cast.url(route)
            attempt(f"{route} with {name}", client.post, url, form, follow=True, rolls=rolls)
    return answers


def _is_needed(described):
    return described["required"] or bool(described.get("choices"))


def _a_value(described):
    match described["type"]:
        case "choice" | "list" if described.get("choices"):
            return described["choices"][0]["value"]
        case "number":
            return described["maximum"]
        case "boolean":
            return False
    return "Io"
