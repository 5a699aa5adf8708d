"""Force Lock fights in few words. Aria goes first, and a fighter passes until it is the actor's turn."""

from exchange.scenario import run_scenario
from resources.loader import standard_tables
from support.scripts import fighter, step

EVERY_POWER = list(standard_tables("force-lock")["powers"])


class Duel:
    def __init__(self, *names, powers=None, apart=False, rules=None, **keys):
        """`powers` are house rows, which everyone knows. `keys` are a fighter's, by name."""
        names = names or ("Aria", "Bren")
        known = [*EVERY_POWER, *(powers or {})]
        self._file = {
            "system": "force-lock",
            "order": list(names),
            "options": {"apart": apart},
            "rules": {"force-lock": {"powers": powers or {}, **(rules or {})}},
            "fighter": [fighter(name, **{"powers": known, **keys.get(name, {})}) for name in names],
            "step": [],
        }
        self.outcome = run_scenario(self._file)

    def do(self, actor, do, target=None, *, a=(), b=(), c=(), defend=None, **keys):
        """`a`, `b` and `c` are the dice of Aria, Bren and Cade. A lone `defend` is that of whoever defends."""
        while actor and do != "release" and self.state.turns.current != actor:
            self._add(step(self.state.turns.current, "pass"))
        dice = {name: list(faces) for name, faces in (("Aria", a), ("Bren", b), ("Cade", c)) if faces}
        if isinstance(defend, str | list):
            defend = {target or next(name for name in self.state.names if name != actor): defend}
        return self._add(step(actor, do, target, dice=dice, **keys, **({"defend": defend} if defend else {})))

    def cast(self, actor, power, target=None, **keys):
        return self.do(actor, "cast", target, power=power, **keys)

    def _add(self, new):
        steps = [*self._file["step"], new]
        self.outcome = run_scenario({**self._file, "step": steps})
        self._file["step"] = steps
        return self

    @property
    def state(self):
        return self.outcome.state

    @property
    def hp(self):
        return tuple(each.hp for each in self.state.fighters)

    @property
    def totals(self):
        return self.outcome.report()["steps"][-1]["totals"]

    @property
    def in_range(self):
        return self.state.in_range("Aria", "Bren")

    def badges(self, name):
        return [badge.label for badge in self.outcome.system.badges(self.state, self.state[name])]
