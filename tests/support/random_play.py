"""A seeded player of any system, who knows nothing but its menus."""

from engine.core.answers import Picked, throw
from engine.core.options import Action
from engine.core.overrides import ADD, END, PREFIX
from engine.core.requests import Check
from engine.core.steps import menu


def random_answerer(rng):
    def answer(slot):
        if isinstance(slot.ask, Check):
            return throw(slot.ask, lambda sides: rng.randint(1, sides))
        return Picked(rng.choice([pick.id for pick in slot.picks if not pick.barred]))

    return answer


def random_params(rng, params):
    values = {}
    for param in params:
        if not param.required and rng.random() < 0.5:
            continue
        open_ids = [pick.id for pick in param.picks if not pick.barred]
        if param.kind == "choice" and open_ids:
            values[param.id] = rng.choice(open_ids)
        elif param.kind == "many":
            values[param.id] = rng.sample(open_ids, rng.randint(0, min(2, len(open_ids))))
        elif param.kind == "number":
            low = max(param.least, -3)
            values[param.id] = rng.randint(low, min(param.most, low + 6))
        elif param.kind in ("flag", "text", "dice"):
            values[param.id] = {"flag": rng.random() < 0.5, "text": "words", "dice": "2d6+1"}[param.kind]
    return values


def fill(rng, actor, option, forced=False):
    targets = ()
    if aim := option.targets:
        most = aim.most if aim.repeats and aim.candidates else min(aim.most, len(aim.candidates))
        count = rng.randint(min(aim.least, most), most)
        targets = tuple(rng.choices(aim.candidates, k=count) if aim.repeats else rng.sample(aim.candidates, count))
    return Action(option.id, actor, targets, random_params(rng, option.params), forced)


def random_action(rng, system, state):
    """Something that a menu offers and does not bar; None at a dead end."""
    offers = [
        (actor, option)
        for actor in (*system.due(state), "")
        for option in menu(system, state, actor)
        if not option.barred and not option.id.startswith(PREFIX)
    ]
    return fill(rng, *rng.choice(offers)) if offers else None


def random_override(rng, system, state):
    """Something that the DM does: an override, or a barred action allowed all the same."""
    barred = [(actor, option) for actor in system.due(state) for option in menu(system, state, actor) if option.barred]
    if barred and rng.random() < 0.3:
        return fill(rng, *rng.choice(barred), forced=True)
    options = [option for option in menu(system, state, "") if option.id.startswith(PREFIX)]
    return fill(rng, "", rng.choice([option for option in options if option.id not in (ADD, END)]))
