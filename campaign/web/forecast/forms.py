from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.models import PlannedScene

MOST_FORECAST = 30
_PLACE = "place-"


class OrderForm(forms.Form):
    """A place for each scene. Until some are given, those that are waiting come in their order."""

    def __init__(self, query: QueryDict, scenes: Sequence[PlannedScene]) -> None:
        super().__init__(query if any(name.startswith(_PLACE) for name in query) else None)
        self.scenes = {f"{_PLACE}{scene.id}": scene for scene in scenes}
        for name, scene in self.scenes.items():
            self.fields[name] = forms.IntegerField(label=scene.title, required=False)
        waiting = [name for name, each in self.scenes.items() if not (each.fired or each.later)]
        self.initial = {name: place for place, name in enumerate(waiting[:MOST_FORECAST], 1)}
        self.leaves_some_out = not self.is_bound and len(waiting) > MOST_FORECAST

    def clean(self) -> None:
        if sum(place is not None for place in self.cleaned_data.values()) > MOST_FORECAST:
            raise forms.ValidationError(f"A forecast can cover {MOST_FORECAST} scenes at most.")

    def chosen(self) -> list[PlannedScene]:
        if self.errors:
            return []
        places = self.cleaned_data if self.is_bound else self.initial
        names = (name for name in self.scenes if places.get(name) is not None)
        return [self.scenes[name] for name in sorted(names, key=places.__getitem__)]
