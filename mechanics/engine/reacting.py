"""Choosing the action that answers a disorder's trigger."""

from mechanics.engine.availability import asked_fields, why_not
from mechanics.fields import Choice
from mechanics.reactions import Reaction
from mechanics.state import Disorder
from mechanics.view import AnyView


def reaction_to(view: AnyView, disorder: Disorder) -> Reaction | None:
    """The first reaction that can be taken now, with the disorder chosen among its inputs."""
    for reaction in view.ruleset.reactions:
        action = view.ruleset.actions[reaction.action]
        if not reaction.is_for(disorder.key) or why_not(action, view):
            continue
        asked, inputs = asked_fields(action.inputs, view), dict(reaction.inputs)
        if isinstance(choice := asked.get(reaction.chosen_in), Choice):
            named = [item.value for item in choice.offered(view) if item.label == disorder.name]
            if not named:
                continue
            inputs[reaction.chosen_in] = named[0]
        if inputs.keys() <= asked.keys():
            return reaction._replace(inputs=inputs)
    return None
