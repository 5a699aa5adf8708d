"""The Combat Proficiencies sheet, under a weapon table that follows every change."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from engine.proficiencies.build import Build
from engine.proficiencies.fields import NUMBER_LABELS
from engine.proficiencies.rules import EXOTIC, ProficiencyRules
from engine.proficiencies.sheet import WornArmour
from engine.proficiencies.summary import armour_facts, armour_proficiency, weapon_lines
from engine.proficiencies.wording import crystal_text, listed, perk_text, saber_text
from gui.context import Context
from gui.roster.tabs import bring_into_view
from gui.systems.proficiencies.controls import Controls, ProficiencySheetTab
from gui.systems.proficiencies.dialogs import ArmourDialog, WeaponDialog
from gui.systems.proficiencies.weapon_table import WeaponTable
from gui.widgets.basics import (
    ElidedLabel,
    Item,
    button,
    caption,
    card,
    clear_layout,
    column,
    holder,
    label,
    row,
    scrolled,
)
from gui.widgets.fields import Combo, text_box
from gui.widgets.flow import FlowLayout
from gui.widgets.gauges import Pips

_OWN_ARMOUR = None


def _weapons(character: Build) -> dict[str, str]:
    return {arm.id.removeprefix("own:"): arm.label for arm in character.catalogue}


def _carriable(character: Build) -> dict[str, str]:
    return {id_: name for id_, name in _weapons(character).items() if id_ != character.fists.id}


def _captioned(*fields: tuple[str, QWidget]) -> QGridLayout:
    """Equal columns, each a small name over an input."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(2)
    for place, (name, widget) in enumerate(fields):
        widget.setMinimumWidth(56)
        grid.addWidget(ElidedLabel(name, "muted"), 0, place)
        grid.addWidget(widget, 1, place)
        grid.setColumnStretch(place, 1)
    return grid


def _card(title: str, *items: Item) -> QWidget:
    return card(caption(title), *items, None, margin=10, spacing=6)


def _halves(left: QWidget, right: QWidget) -> Item:
    both = row(left, right)
    both.setStretch(0, 1)
    both.setStretch(1, 1)
    return both


class ProficienciesTab(ProficiencySheetTab):
    system_id = "proficiencies"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self.rules: ProficiencyRules = self.system.rules
        self.controls = Controls(self)
        self.table = WeaponTable()
        self.bought = label(role="heading")
        self._own_shown: list[str] = []
        self._exotics_shown: list[str] = []
        self._form = QWidget()
        attributes = self._attributes()
        self._cards = {"weapon": self._gear(), "ranks": self._groups(), "perks": self._perks()}
        column(
            attributes,
            self._cards["weapon"],
            _halves(self._cards["ranks"], self._forms()),
            self._sabers(),
            _halves(self._armour(), self._cards["perks"]),
            None,
            on=self._form,
        )
        summary = row(self.bought, None)
        column(4, summary, self.table, scrolled(self._form), spacing=6, on=self)

    def refresh(self, *, switched: bool) -> None:
        character: Build = self.system.character(self.sheet)
        self.bought.setText(f"{character.bought} {'proficiency' if character.bought == 1 else 'proficiencies'} bought")
        self.table.show_lines(weapon_lines(character))
        self.controls.show(character, switched=switched)

    def reveal(self, step_id: str) -> None:
        bring_into_view(self._cards[step_id])

    def _attributes(self) -> QWidget:
        c = self.controls
        short = {**NUMBER_LABELS, "threshold": "Threshold", "speed": "Speed (squares)"}
        return _card(
            "Attributes",
            _captioned(
                *((key.capitalize(), c.number(key)) for key in ("strength", "dexterity", "spirit")),
                ("Telekinesis", c.number("telekinesis")),
                ("Force Boons", c.number("boons")),
            ),
            _captioned(*((name, c.house_number(key)) for key, name in short.items())),
            _captioned(
                ("Size", c.choice("size")),
                ("Path or class", c.choice("path", "None")),
                ("Its name", c.text("path-name", "Optional")),
                ("Level", c.number("level")),
            ),
            row(c.flag("force-sensitive"), c.flag("bonded"), c.flag("saber-trained"), None, spacing=16),
        )

    def _gear(self) -> QWidget:
        c = self.controls
        self.new_weapon = button("New weapon…", partial(self.edit_weapon, ""), icon="add")
        self.own_weapons = FlowLayout(gap=4)
        c.on_show(self._show_own_weapons)
        return _card(
            "Weapons",
            _captioned(
                ("Main hand", c.choice("weapon", "Unarmed", _carriable)),
                ("Off hand", c.choice("off-hand", "Nothing", _carriable)),
            ),
            _halves(
                c.collection("gear", "Carry another", _carriable, repeats=True),
                holder(column(self.new_weapon, self.own_weapons, None, spacing=4)),
            ),
        )

    def edit_weapon(self, name: str) -> None:
        WeaponDialog(self, name).open()

    def _show_own_weapons(self, character: Build) -> None:
        if (names := list(character.sheet.own_weapons)) != self._own_shown:
            self._own_shown = names
            clear_layout(self.own_weapons)
            for name in names:
                each = button(name, partial(self.edit_weapon, name), icon="edit", role="chip")
                each.setAccessibleName(f"Edit {name}")
                self.own_weapons.addWidget(each)

    def _groups(self) -> QWidget:
        ranks = (self.controls.rank(id_, group.label, group.text) for id_, group in self.rules.groups.items())
        self._exotics = column(spacing=0)
        self.new_exotic = text_box("Add an exotic weapon", "Another, by name, then Enter")
        self.new_exotic.editingFinished.connect(self._add_exotic)
        self.controls.on_show(self._show_exotics)
        return _card("Weapon groups", column(*ranks, spacing=0), caption("Exotic"), self._exotics, self.new_exotic)

    def _show_exotics(self, character: Build) -> None:
        ranks = character.sheet.exotic_ranks
        exotic = (arm for arm in character.catalogue if arm.stats.group == EXOTIC)
        names = sorted({*ranks, *(arm.label for arm in exotic if not any(map(arm.answers_to, ranks)))})
        if names != self._exotics_shown:
            self._exotics_shown = names
            clear_layout(self._exotics)
            for name in names:
                save = partial(self._rank_exotic, name)
                self._exotics.addWidget(self.controls.rank_row(f"exotic-ranks.{name}", name, "", 0, save))
        for name in names:
            pips = self.controls.widgets[f"exotic-ranks.{name}"]
            assert isinstance(pips, Pips)
            pips.show_level(ranks.get(name, 0))

    def _rank_exotic(self, name: str, level: int) -> bool:
        ranks = {key: rank for key, rank in {**self.sheet.exotic_ranks, name: level}.items() if rank}
        return self.controls.save("exotic-ranks", ranks)

    def _add_exotic(self) -> None:
        name = " ".join(self.new_exotic.text().split())
        if name and self._rank_exotic(name, self.sheet.exotic_ranks.get(name, 1)):
            self.new_exotic.clear()

    def _forms(self) -> QWidget:
        c, forms = self.controls, self.rules.forms
        ranks = (
            c.rank(
                id_,
                listed(form.label, *(each.label for each in forms.values() if each.variant_of == id_), between=" / "),
                form.text,
            )
            for id_, form in self.rules.ranked_forms.items()
        )
        return _card(
            "Saber forms",
            column(*ranks, spacing=0),
            _captioned(("First form", c.choice("stance", "Their best"))),
            c.collection("form-focus", "Add Form Focus", lambda _: {id_: form.label for id_, form in forms.items()}),
        )

    def _sabers(self) -> QWidget:
        c, rules = self.controls, self.rules
        types = {
            id_: (saber.label.replace(" Lightsaber", ""), f"{saber.damage}; {saber_text(rules, saber)}")
            for id_, saber in rules.saber_types.items()
        }
        crystals = {id_: f"{each.label}: {crystal_text(each)}" for id_, each in rules.crystals.items()}
        return _card(
            "Saber types", c.toggles("saber-types", types), c.choice("crystal", "No power crystal", lambda _: crystals)
        )

    def _armour(self) -> QWidget:
        self.suit = Combo("Armour worn")
        self.suit.activated.connect(self._wear)
        self.armour_rank, self.armour_facts = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.edit_armour = button("Edit…", lambda: ArmourDialog(self).open())
        self.edit_armour.setAccessibleName("Edit their own armour")
        self.controls.on_show(self._show_armour)
        ranks = self.controls.toggles(
            "armour-ranks", {id_: (name, "") for id_, name in self.rules.armour_ranks.items()}
        )
        worn = row(self.suit, self.edit_armour)
        worn.setStretch(0, 1)
        return _card("Armour", ranks, self.armour_rank, worn, self.armour_facts)

    def _show_armour(self, character: Build) -> None:
        worn = character.sheet.armour
        suits: dict[str | None, str] = {"": "No armour"}
        suits |= {id_: suit.label for id_, suit in self.rules.suits.items()}
        value = worn.suit if worn.suit or worn == WornArmour() else _OWN_ARMOUR
        self.suit.fill({**suits, value: suits.get(value) or value or worn.name or "Their own"}, value)
        self.armour_rank.setText(f"Armour Proficiency: {armour_proficiency(character)}")
        self.armour_facts.setText("\n".join(f"{name}: {fact}" for name, fact in armour_facts(character)))

    def _wear(self) -> None:
        if self.suit.value is not _OWN_ARMOUR:
            self.save("armour", armour=WornArmour(suit=self.suit.value))

    def _perks(self) -> QWidget:
        perks = {id_: (perk.label, perk_text(perk)) for id_, perk in self.rules.perks.items()}
        focus = self.controls.collection("weapon-focus", "Add Weapon Focus", _weapons)
        return _card("Perks", self.controls.toggles("perks", perks), focus)
