"""The party grid's cells."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from app.systems.intensity.board import Board
from app.systems.intensity.rows import PartyRow, state_of
from engine.core.effect_text import badge_text, ending_text
from engine.core.requests import DECLINE
from engine.core.state import Effect
from engine.intensity.attacks import COVER, INTERCEPT
from engine.intensity.state import COOLDOWN, DYNAMIS, REGENERATION, SHIELD
from engine.intensity.summary import tag
from engine.records import FightStep
from gui.models.roster import ROOT, Index
from gui.widgets.basics import tip


class Column(IntEnum):
    NAME = 0
    HP = 1
    SHIELD = 2
    REGENERATION = 3
    STANCE = 4
    COOLDOWN = 5
    DYNAMIS = 6
    ACTION = 7
    TARGET = 8
    DIE = 9
    TAG = 10


HEADINGS = ("Name", "HP", "Shield", "Regen", "Stance", "CD", "DP", "Action", "Target", "Die", "Tag")
_FULL_HEADINGS = {
    Column.REGENERATION: "Regeneration: the heal × how many are left",
    Column.STANCE: "Stance, buffs and other effects",
    Column.COOLDOWN: "Cooldown on mass heal and mass shield",
    Column.DYNAMIS: "Dynamis Points",
}


class Cell(NamedTuple):
    text: str = ""
    tone: str = "text"
    badge: bool = False
    hint: str = ""


def status_of(line: PartyRow) -> str:
    if not line.fighter.active:
        return "away" if line.fighter.away else "down"
    if line.waiting:
        return "waiting"
    return "done" if line.rolls or _own_action(line) else ""


def _own_action(line: PartyRow) -> bool:
    return bool(line.move and line.move.draft.action.actor == line.name)


class PartyModel(QAbstractTableModel):
    def __init__(self, retype: Callable[[PartyRow, str], bool]) -> None:
        super().__init__()
        self._retype = retype
        self.lines: list[PartyRow] = []
        self._cells: list[dict[Column, Cell]] = []

    def load(self, board: Board, past: FightStep | None = None) -> None:
        lines = board.lines(past)
        cells = [_cells(board, line) for line in lines]
        # A reset would drop the current row and an open editor, so it is kept for when the rows really change.
        if len(lines) != len(self.lines):
            self.beginResetModel()
            self.lines, self._cells = lines, cells
            self.endResetModel()
            return
        changed, self.lines, self._cells = cells != self._cells, lines, cells
        if changed:
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(Column) - 1))

    def cell(self, index: Index) -> Cell:
        return self._cells[index.row()].get(Column(index.column()), Cell())

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return _FULL_HEADINGS.get(Column(section))
        return HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and index.column() == Column.DIE
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, cell = self.lines[index.row()], self.cell(index)
        if role == Qt.ItemDataRole.DisplayRole:
            return cell.text
        if role == Qt.ItemDataRole.EditRole:
            return line.dice_text if index.column() == Column.DIE else cell.text
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(cell.hint or cell.text)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{line.name}, {status_of(line)}, {HEADINGS[index.column()]}: {cell.hint or cell.text}"
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid() or index.column() != Column.DIE or role != Qt.ItemDataRole.EditRole:
            return False
        line, text = self.lines[index.row()], str(value).strip()
        return text not in ("", line.dice_text) and self._retype(line, text)


def _cells(board: Board, line: PartyRow) -> dict[Column, Cell]:
    action, target = _action_cells(board, line)
    cells = {Column.ACTION: action, Column.TARGET: target, Column.DIE: _die_cell(board, line)}
    if line.extra:
        return cells | {Column.NAME: Cell("second action", "muted", hint=f"{line.name} acts again")}
    fighter = line.fighter
    shield, points = fighter.pool(SHIELD), fighter.pool(DYNAMIS)
    others = [effect for effect in fighter.effects if effect.id not in (REGENERATION, COOLDOWN)]
    cells |= {
        Column.NAME: Cell(line.name, "text" if fighter.active else "muted"),
        Column.HP: Cell(str(fighter.hp), hint=f"{fighter.hp} of {fighter.max_hp} HP"),
        Column.SHIELD: Cell(f"+{shield}" if shield else "", "accent", True),
        Column.STANCE: _effects_cell(others),
        Column.DYNAMIS: Cell("◆" * points if points < 3 else f"◆{points}", "force", hint=f"{points} Dynamis"),
        Column.TAG: Cell("" if fighter.enemy else tag(fighter), "muted"),
    }
    if regeneration := fighter.effect(REGENERATION):
        text = f"{regeneration.amount}×{regeneration.turns}"
        cells[Column.REGENERATION] = Cell(text, "good", True, f"{regeneration.label}: {ending_text(regeneration)}")
    if cooldown := fighter.effect(COOLDOWN):
        cells[Column.COOLDOWN] = Cell("CD", "warn", True, f"{cooldown.label}: {ending_text(cooldown)}")
    return cells


def _effects_cell(effects: list[Effect]) -> Cell:
    hint = "\n".join(f"{badge_text(effect)}: {ending_text(effect)}" for effect in effects)
    tone = "bad" if any(effect.harmful for effect in effects) else "accent"
    return Cell(", ".join(map(badge_text, effects)), tone, True, hint)


def _names_cell(board: Board, names: tuple[str, ...], tone: str) -> Cell:
    everyone = len(names) > 1 and set(names) >= set(state_of(board.session).active(enemy=False))
    listed = ", ".join(names)
    if everyone:
        return Cell("Everyone", tone, hint=listed)
    return Cell(f"{len(names)} targets" if len(names) > 2 else listed, tone, hint=listed)


def _action_cells(board: Board, line: PartyRow) -> tuple[Cell, Cell]:
    """What is only the default is muted."""
    if line.move and _own_action(line):
        action, rules = line.move.draft.action, board.system.rules
        enemy_actions = rules.enemy_actions | dict(line.fighter.own_powers)
        row = enemy_actions[action.do] if line.fighter.enemy else rules.actions[action.do]
        return Cell(row.label), _names_cell(board, action.targets, "text")
    if line.due:
        usual = board.usual_action(line.name)
        if barred := board.option(line.name, usual.do).barred:
            return Cell("Choose…", "muted", hint=barred), Cell()
        return Cell(board.option(line.name, usual.do).label, "muted"), _names_cell(board, usual.targets, "muted")
    return _defence_cells(line) if line.move else (Cell(), Cell())


def _defence_cells(line: PartyRow) -> tuple[Cell, Cell]:
    assert line.move
    action, labels = line.move.draft.action, {COVER: "Cover", INTERCEPT: "Intercept"}
    if choice := line.choice:
        return Cell(labels[choice.ask.purpose]), Cell("Whom?", "warn", True)
    protected = [(purpose, ally) for purpose, ally in line.move.picked(line.name) if ally != DECLINE]
    if ally := action.params.get(INTERCEPT, {}).get(line.name):
        protected.insert(0, (INTERCEPT, ally))
    if any(check.purpose == "counter" for check in line.wanted):
        return Cell("Counter"), Cell(action.actor)
    if protected:
        return Cell(labels[protected[-1][0]]), Cell(protected[-1][1])
    return Cell("Defend" if line.rolls or line.asked else ""), _outcome_cell(line, line.move.held(line.name))


def _outcome_cell(line: PartyRow, held: list[bool]) -> Cell:
    lost = line.fighter.taken
    hint = f"{lost} HP lost this turn" if lost else ""
    if held and all(held):
        return Cell("Held", "good", True, hint)
    hits = held.count(False)
    parts = [{0: "", 1: "Hit"}.get(hits, f"Hit ×{hits}"), f"−{lost}" if lost else ""]
    return Cell(" ".join(filter(None, parts)), "bad", True, hint)


def _die_cell(board: Board, line: PartyRow) -> Cell:
    wanted = [str(check.dice) for check in line.wanted]
    hint = "; ".join(f"{check.purpose.replace('-', ' ')}: {check.instruction()}" for check in line.wanted)
    if wanted:
        rest = wanted[0] if len(wanted) == 1 else f"{len(wanted)}×{wanted[0]}"
        return Cell(f"{line.dice_text} {rest}".strip(), "warn", True, hint)
    if line.due:
        state = state_of(board.session)
        return Cell(str(board.system.rules.dice(state.dice_level(enemy=line.fighter.enemy))), "warn", True)
    return Cell(line.dice_text)
