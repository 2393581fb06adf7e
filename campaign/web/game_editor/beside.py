"""What stands beside a part's form: the rule in words, its odds, and a place to try it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.models import GameDraft
from campaign.visible.odds import Preview
from campaign.web.game_editor import drafts
from campaign.web.game_editor.drafts import Checked, Mistake
from campaign.web.game_editor.kinds import Data, Kind
from campaign.web.game_editor.trials import SampleForm, Tried, trial_of
from campaign.web.shared.http.responses import refusals_on
from mechanics.custom.words import in_plain_words
from mechanics.drawing import Figure
from mechanics.errors import Refused


@dataclass
class Beside:
    words: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    """That stand in the way: the part's own, or else those of the parts that it relies on."""
    refusal: str = ""
    sample: SampleForm | None = None
    drawn: Sequence[Figure] = ()
    previews: Sequence[Preview] = ()
    tried: Tried | None = None

    def work_out(self) -> None:
        if self.sample and self.sample.is_valid():
            with refusals_on(self.sample):
                self.drawn, self.previews = self.sample.drawn(), self.sample.previews()

    def forget_what_no_longer_fits(self) -> None:
        """A change to the rule must not turn an earlier answer into a mistake."""
        if sample := self.sample:
            fitting = {k: v for k, v in sample.data.items() if k not in sample.errors}
            # A score's own page shows how a new character would start.
            self.sample = SampleForm(fitting if sample.trial.action else {}, sample.trial)

    def roll(self) -> None:
        """The sample goes on from where the roll left them, so that they can be worn down."""
        if (sample := self.sample) and sample.is_valid():
            with refusals_on(sample):
                self.tried = sample.roll()
                self.sample = SampleForm({**sample.data, **self.tried.scores}, sample.trial)


def beside(
    draft: GameDraft, content: Data, found: Checked, kind: Kind, id: str, sent: Mapping[str, Any]
) -> Beside:
    part = found.part(kind, id)
    if found.game is None or part is None:
        place = (kind.name, drafts.index_of(content, kind, id))
        own = [each for each in found.problems if each.path[:2] == place]
        return Beside(mistakes=list(drafts.mistakes(draft, content, own or found.problems)))
    words = in_plain_words(found.game, part)
    try:
        return Beside(words, sample=SampleForm(sent, trial_of(found.game, part)))
    except Refused as refusal:
        return Beside(words, refusal=refusal.reason)
