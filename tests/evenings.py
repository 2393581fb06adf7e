"""Three game sessions, played with the site's own dice and hardly a typed word."""

from dataclasses import replace
from random import Random

from campaign.play import actions
from mechanics.actions import Command
from mechanics.creation import Newcomer, bonds_from
from mechanics.engine.dice import RolledDice
from mechanics.state import Audience
from mechanics.view import View
from tests.cast import Cast
from tests.mechanics.random_play import try_command

SHOCKS = {
    "agents": [
        ("sanity", {"source": source, "loss": loss})
        for source in ("violence", "helplessness", "unnatural")
        for loss in ("0/1d4", "0/1d6", "1/1d6", "1/1d8")
    ],
    "bright-future": [
        ("threat", {"aspect": aspect, "level": level})
        for aspect in ("detachment", "trauma", "unnatural")
        for level in "1123"
    ],
}
SIGHTS = ("blood", "bones", "ashes", "tracks", "letters", "teeth", "candles", "wires", "feathers")
AT_HOME = {
    "agents": ("responsibilities", "nature", "therapy", "motivation"),
    "bright-future": ("recuperate", "recuperate", "tend_bond"),
}
TYPED = {
    "name": "Night terrors",
    "own_name": "Sleeplessness",
    "second_name": "A fear of the dark",
    "habit": "The bottle",
    "body": "A stronger one",
}


class Evenings:
    def __init__(self, game, seed, options=None):
        self.game, self.random = game, Random(seed)
        self.cast = cast = Cast.assemble(game, options)
        for name, pronouns, bond in (("Marisol", "she/her", "June"), ("Eli", "he/him", "Walt")):
            cast.add(Newcomer(name=name, pronouns=pronouns, bonds=bonds_from({bond: None})))

    def play(self):
        sights = iter(SIGHTS)
        for _ in range(3):
            for shock in range(5):
                action, inputs = self.random.choice(SHOCKS[self.game])
                party = self._party()
                faced = self.random.sample(party, min(len(party), self.random.choice((1, 2, 4, 4))))
                said = {} if shock % 2 else {"description": f"They find {next(sights)}."}
                self._do(*(Command(action, each.character_id, inputs | said) for each in faced))
                self._answer()
                self._everyone("calm", "calm_down")
            self.cast.do("end_session")
            for view in self._party():
                self._try(self.random.choice(AT_HOME[self.game]), view)
            self._everyone("rest")
            self._answer()
            self.cast.do("start_session")
        return self.cast

    def _party(self):
        state = self.cast.state
        return [View(state, id) for id, each in state.characters.items() if not each.left]

    def _do(self, *commands):
        actions.perform(self.cast.viewer(), commands, dice=RolledDice(self.random))

    def _try(self, key, view):
        action = view.ruleset.actions.get(key)
        tries = (try_command(action, view, self.random) for _ in range(20 if action else 0))
        if command := next(filter(None, tries), None):
            given = command.inputs.items()
            inputs = {k: TYPED.get(k, v) for k, v in given if k not in ("scene", "detail")}
            if key == "disorder" and inputs["disorder"] == "custom":
                inputs["name"] = TYPED["name"]
            if key == "long_term":
                inputs |= {each: TYPED[each] for each in ("own_name", "second_name")}
            self._do(replace(command, inputs=inputs, audience=Audience.EVERYONE, ask=False))
        return bool(command)

    def _everyone(self, *keys):
        for key in keys:
            for view in self._party():
                self._try(key, view)

    def _answer(self):
        while any(
            self._try(prompt.action, view.answering(prompt))
            for view in self._party()
            for prompt in view.due
        ):
            pass
