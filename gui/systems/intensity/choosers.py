"""Choosing a row's action and targets by pointing rather than by typing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.systems.intensity.board import Board
from app.systems.intensity.rows import PartyRow, state_of
from engine.core.options import Action, Option
from engine.intensity.attacks import INTERCEPT
from engine.intensity.rules import ANYONES_ACTIONS
from gui.fight.action_form import ActionForm
from gui.widgets.basics import button, label, literal, tip
from gui.widgets.dialog import Dialog

_DIALOG_WIDTH = 620
Run = Callable[[Callable[[], object]], object]


class DetailsDialog(Dialog):
    """For an action with several targets, or with details to fill in."""

    def __init__(self, parent: QWidget, option: Option, like: Action, play: Callable[[Action], object]) -> None:
        self.form = ActionForm(option, like.actor, like, exactly=True)
        warning = [label(f"Barred: {option.barred}", "warning", wrap=True)] if option.barred else []
        title = f"{like.actor}: {option.label}" if like.actor else option.label
        text = label(option.text, "muted", wrap=True)
        super().__init__(parent, title, text, *warning, self.form, accept="Allow it" if option.barred else "OK")
        self._play = play
        if option.targets and option.targets.most > 2:
            self.buttons.insertWidget(0, button("No targets", partial(self.form.aim, []), role="quiet"))
        self.resize(_DIALOG_WIDTH, self.heightForWidth(_DIALOG_WIDTH))

    def commit(self) -> None:
        self._play(self.form.action(forced=bool(self.form.option.barred)))


class Choosers:
    def __init__(self, parent: QWidget, board: Board, run: Run) -> None:
        self._parent, self._board, self._run = parent, board, run

    def actions(self, line: PartyRow) -> QMenu:
        menu, state = self._menu(), state_of(self._board.session)
        on_turn = line.fighter.enemy == state.dm_turn
        if state.dm_turn and not on_turn:
            self._add_protection(menu, line)
        for option in self._board.options(line):
            if option.id == ANYONES_ACTIONS[0]:
                menu.addSeparator()
            if on_turn or option.id in ANYONES_ACTIONS:
                self._add_option(menu, line, option)
        if line.move and line.move.draft.action.actor == line.name:
            menu.addSeparator()
            menu.addAction("Take the action back\tDel", partial(self._run, partial(self._board.clear, line)))
        return menu

    def targets(self, line: PartyRow) -> QMenu | None:
        """None where a dialog has opened instead, or there is nothing to aim."""
        board, menu = self._board, self._menu()
        if line.fighter.enemy != state_of(board.session).dm_turn:
            self._add_protection(menu, line)
            return None if menu.isEmpty() else menu
        action = line.move.draft.action if line.move else board.usual_action(line.name)
        option = next(each for each in board.options(line) if each.id == action.do)
        if option.targets and option.targets.most > 1:
            DetailsDialog(self._parent, option, action, partial(board.amend, line)).open()
            return None
        for name in option.targets.candidates if option.targets else ():
            menu.addAction(self._named(name), partial(self._run, partial(board.retarget, line, [name])))
        return None if menu.isEmpty() else menu

    def _menu(self) -> QMenu:
        menu = QMenu(self._parent, toolTipsVisible=True)
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _named(self, name: str) -> str:
        return literal(f"{name}\t{self._board.session.state[name].hp} HP")

    def _add_option(self, menu: QMenu, line: PartyRow, option: Option) -> None:
        board, aim, forced = self._board, option.targets, bool(option.barred)
        text = literal(f"{option.label} ({option.barred})" if forced else option.label)
        usual = board.usual_action(line.name, option.id)
        play = board.session.act if option.id in ANYONES_ACTIONS else partial(board.act, line)

        def pick(targets: tuple[str, ...]) -> None:
            self._run(partial(play, Action(option.id, line.name, targets, forced=forced)))

        if forced or option.params or (aim and aim.most > 1 and not aim.default):
            item = menu.addAction(
                f"{text}…\t{option.cost}", lambda: DetailsDialog(self._parent, option, usual, play).open()
            )
        elif aim and aim.most == 1 and len(aim.candidates) > 1:
            names = menu.addMenu(f"{text}\t{option.cost}")
            for name in aim.candidates:
                names.addAction(self._named(name), partial(pick, (name,)))
            item = names.menuAction()
        else:
            item = menu.addAction(f"{text}\t{option.cost}", partial(pick, usual.targets))
        item.setToolTip(tip(option.text))

    def _add_protection(self, menu: QMenu, line: PartyRow) -> None:
        board = self._board
        if line.move is None or line.fighter.enemy or not line.fighter.active:
            return
        action = line.move.draft.action
        if slot := line.choice or board.choice_made(line.name, line.move):
            title = slot.ask.purpose.capitalize()
            allies = {pick.id: literal(f"{pick.label}\t{pick.text}") for pick in slot.picks}
        elif attacked := _open_to_intercept(line):
            title, allies = "Intercept for", {name: self._named(name) for name in attacked}
        else:
            return
        names = menu.addMenu(title) if not line.choice else menu
        for ally, text in allies.items():
            names.addAction(text, partial(self._run, partial(board.protect, line, ally)))
        if line.name in action.params.get(INTERCEPT, {}):
            menu.addAction("Take the intercept back\tDel", partial(self._run, partial(board.clear, line)))


def _open_to_intercept(line: PartyRow) -> list[str]:
    """The targets of the unfinished attacks, or else of the last, that are not aimed at this player."""
    moves = [move for move in line.attacks if move.played] or line.attacks[-1:]
    aims = [move.draft.action.targets for move in moves]
    return [name for targets in aims if line.name not in targets for name in targets]
