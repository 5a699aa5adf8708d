"""What a fighter may do on their turn."""

from engine.core.errors import Illegal
from engine.core.options import Action, Option, Param, Targets
from engine.custom.plays import MOST_TIMES
from engine.custom.readiness import candidates, cost_text, has_action, is_own_turn, why_barred
from engine.custom.rulebook import Rulebook
from engine.custom.sentences import action_sentence
from engine.custom.stage import first_enemy
from engine.custom.state import OwnState
from engine.custom.viewpoint import Viewpoint
from engine.custom.vocabulary import AMOUNT

PASS = "pass"


def view_of(book: Rulebook, state: OwnState, name: str) -> Viewpoint:
    me = state[name]
    return Viewpoint(book, state, me, me, state[first_enemy(state, name)])


def own_actions(view: Viewpoint) -> list[str]:
    return [key for key, rule in view.book.actions.items() if is_own_turn(rule) and has_action(view, key)]


def all_options(book: Rulebook, state: OwnState, actor: str) -> list[Option]:
    view = view_of(book, state, actor)
    options = [option_of(view, key) for key in own_actions(view)]
    if book.turns.may_pass or all(option.barred or option.free for option in options):
        options.append(Option(PASS, "Pass", text="End the turn."))
    return options


def option_of(view: Viewpoint, key: str) -> Option:
    book, rule = view.book, view.book.actions[key]
    params: tuple[Param, ...] = ()
    if rule.asks:
        least = int(view.number(rule.least))
        most = max(least, int(view.number(rule.most)))
        while rule.cost and most - least in range(1, MOST_TIMES) and why_barred(view.knowing(amount=most), key):
            most -= 1
        params = (Param(AMOUNT, rule.asks, "number", default=least, least=least, most=most),)
        view = view.knowing(amount=least)
    targets, barred = None, ""
    if rule.aim != "self":
        names = candidates(view.state, view.me.name, rule.aim, revives=book.health.revives)
        if rule.requires != "":
            # A requirement may be about the target, so it is open while it holds for any of them.
            views = {name: _aimed(view, name) for name in names}
            names = tuple(name for name in names if views[name].holds(rule.requires)) or names
            view = views[names[0]] if names else view
        barred = "" if names else "no target"
        if rule.aim in ("all-enemies", "all-allies"):
            targets = Targets(names, 1, max(1, len(names)), names)
        else:
            most = max(1, min(int(view.number(rule.targets)), MOST_TIMES))
            targets = Targets(names, 1, most, repeats=rule.splits)
    group = "Abilities" if rule.learned else "Actions"
    text, barred = action_sentence(book, rule), why_barred(view, key) or barred
    return Option(key, rule.label, group, cost_text(view, key), text, barred, targets, params, rule.timing == "free")


def check_affordable(view: Viewpoint, action: Action) -> None:
    """The menu could only judge the least amount, and the likeliest target."""
    rule = view.book.actions[action.do]
    if rule.asks and not action.forced and (why := why_barred(view, action.do)):
        raise Illegal(f"{action.actor} cannot use {rule.label} with that amount: {why}")


def plain_action(book: Rulebook, state: OwnState, actor: str) -> Action:
    """The first action that is open to them, at the first target that it can have."""
    view = view_of(book, state, actor)
    for key in own_actions(view):
        option = option_of(view, key)
        if not (option.barred or option.free):
            aim = option.targets
            return Action(key, actor, (aim.default or aim.candidates[:1]) if aim else ())
    return Action(PASS, actor)


def _aimed(view: Viewpoint, name: str) -> Viewpoint:
    return Viewpoint(view.book, view.state, view.me, view.me, view.state[name], view.known)
