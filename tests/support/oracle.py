"""A plain solver over whole states, with no axes and no numpy, to check the fast one against."""

from engine.core.errors import DuelbookError
from engine.core.odds.branches import Playing
from engine.core.odds.moves import legal_actions, mover
from engine.core.odds.replies import possible_replies
from engine.core.requests import Choice


class Oracle:
    """`scores` has the first side's chance in every state that can be reached, a draw or endless play being half."""

    def __init__(self, system, start, best, most_states=4000):
        self.system, self.best, self.first = system, best, start.sides[0]
        self.numbers, self.states, self.values, self.steps = {}, [], [], {}
        self._number(start)
        for number, state in enumerate(self.states):
            assert number < most_states
            if not system.result(state):
                self.steps[number] = self._moves(state)
        self._solve()
        self.scores = {state: 0.5 + value for state, value in zip(self.states, self.values, strict=True)}

    def _number(self, state):
        state = self.system.essence(state)
        if state not in self.numbers:
            self.numbers[state] = len(self.states)
            self.states.append(state)
            result = self.system.result(state)
            self.values.append(0 if not result or result.winner is None else (result.winner == self.first) - 0.5)
        return self.numbers[state]

    def _pick_best(self, state, name):
        return max if not name or state[name].side == self.first else min

    def _moves(self, state):
        """How the mover chooses, the trees of their binding moves, and where their free actions lead."""
        system, actor, trees, free = self.system, mover(self.system, state), [], []
        moves = legal_actions(system, state, actor) if self.best else [(None, system.plain_action(state))]
        for option, action in moves:
            try:
                tree = self._tree(state, action, ())
            except DuelbookError:
                continue
            stays = isinstance(tree, int) and mover(system, self.states[tree]) == actor
            (free if option and option.free and stays else trees).append(tree)
        return self._pick_best(state, actor), trees, free

    def _tree(self, state, action, replies, chance=1.0):
        playing = Playing(self.system, state, action, replies)
        ask = playing.ask
        if ask is None:
            return self._number(playing.scene.state)
        if not isinstance(ask, Choice):
            likely = [(p, reply) for (reply, _), p in possible_replies(ask) if chance * p > 1e-15]
            return [(p, self._tree(state, action, (*replies, reply), chance * p)) for p, reply in likely]
        ids = [pick.id for pick in ask.picks() if not pick.barred] if self.best else [ask.default]
        return self._pick_best(state, ask.who), [self._tree(state, action, (*replies, id_), chance) for id_ in ids]

    def _worth(self, tree):
        if isinstance(tree, int):
            return self.values[tree]
        if isinstance(tree, list):
            return sum(chance * self._worth(branch) for chance, branch in tree)
        return tree[0](map(self._worth, tree[1]))

    def _within_reach(self, number):
        reached = [number]
        for each in reached:
            reached += [
                to for to in dict.fromkeys(self.steps[each][2] if each in self.steps else ()) if to not in reached
            ]
        return reached

    def _solve(self):
        """Sweeps from 0, those nearest to the end first."""
        reach = {number: self._within_reach(number) for number in self.steps}
        order = sorted(self.steps, key=lambda number: sum(each.hp for each in self.states[number].fighters))
        binding, moved = dict.fromkeys(self.steps, 0.0), 1
        while moved > 1e-12:
            moved = 0
            for number in order:
                choose, trees, _ = self.steps[number]
                binding[number] = choose(map(self._worth, trees), default=0)
                value = choose(binding.get(each, self.values[each]) for each in reach[number])
                moved, self.values[number] = max(moved, abs(value - self.values[number])), value
