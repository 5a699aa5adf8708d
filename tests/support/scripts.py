"""Scenarios written in Python, with underscores for hyphens."""

from exchange.scenario import run_scenario


def _keys(keys):
    return {key.rstrip("_").replace("_", "-"): value for key, value in keys.items()}


def fighter(name, **keys):
    return {"name": name, **_keys(keys)}


def step(actor, do, target=None, **keys):
    """`step("Aria", "attack", "Bren", dice={...})`; a list is `targets`, and the actor None is nobody."""
    aim = {} if target is None else {"target" if isinstance(target, str) else "targets": target}
    return {**({"actor": actor} if actor else {}), "do": do, **aim, **_keys(keys)}


def play(system, fighters, *steps, **top):
    """The outcome, with the fighters acting in the order given."""
    order = [each["name"] for each in fighters]
    return run_scenario({"system": system, "order": order, "fighter": fighters, "step": list(steps), **top})


def last(outcome):
    """The JSON of the last step."""
    return outcome.report()["steps"][-1]


def log(outcome):
    return "\n".join(event.line() for each in outcome.steps for event in each.events)
