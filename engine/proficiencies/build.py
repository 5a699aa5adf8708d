"""All that follows from a sheet under one set of rules. Ids that the rules do not know count for nothing."""

from functools import cached_property

from engine.core.data import MARK_SIGNS
from engine.core.modifiers import Modifier
from engine.proficiencies.rules import EXOTIC, POWERED, SIZES, Armour, ProficiencyRules
from engine.proficiencies.sheet import ProficiencySheet
from engine.proficiencies.weapons import Arm, can_pair, listed_arms, ordinary_arm, unarmed_arm, weapon_problem


class Build:
    def __init__(self, rules: ProficiencyRules, sheet: ProficiencySheet) -> None:
        self.rules, self.sheet = rules, sheet
        self.size = SIZES.index(sheet.size if sheet.size in SIZES else "medium")
        self.crystal = rules.crystals.get(sheet.crystal)

        self.perks = [rules.perks[id_] for id_ in sheet.perks if id_ in rules.perks]
        self.finesse = any(perk.finesse for perk in self.perks)
        arts = [perk.unarmed for perk in self.perks if perk.unarmed]
        self.martial_artist = bool(arts)
        self.unarmed = max(arts, key=lambda skill: skill.rank, default=rules.unarmed)
        self.fists = unarmed_arm(self.unarmed)
        penalties = [perk.two_weapon_penalty for perk in self.perks if perk.two_weapon_penalty is not None]
        self.two_weapon_fighter = bool(penalties)
        self.two_weapon_penalty = max(penalties, default=rules.house.two_weapon_penalty)
        self.saber_defence = max([rules.sabers.defence, *(perk.defence for perk in self.perks)])

        suit = rules.suits.get(sheet.armour.suit)
        self.armour: Armour = suit or sheet.armour
        self.armour_name = suit.label + MARK_SIGNS[suit.mark] if suit else sheet.armour.name
        self.armour_class = rules.armour_classes.get(self.armour.weight)
        self.armour_trained = self.armour.weight in sheet.armour_ranks
        self.clumsy_in_armour = self.armour.powered and not (self.armour_trained and POWERED in sheet.armour_ranks)
        """Powered armour without its proficiency: Dexterity skills are at disadvantage."""
        self.powered_strength = (
            rules.powered_strength(self.armour_class) if self.armour_class and self.armour.powered else 0
        )
        self.strength = sheet.strength + self.powered_strength

        house = rules.house
        self.defaults = {
            "hp": house.hp,
            "reflex": house.reflex + sheet.dexterity,
            "fortitude": house.fortitude,
            "threshold": house.threshold,
            "speed": house.speed,
        }

    def number(self, key: str) -> int:
        """One of `defaults`, unless the sheet has typed over it."""
        typed: int | None = getattr(self.sheet, key)
        return self.defaults[key] if typed is None else typed

    @property
    def fortitude(self) -> int:
        return self.number("fortitude") + self.armour.fortitude

    @property
    def skill_penalty(self) -> int:
        if not self.armour_class:
            return 0
        return self.armour_class.skills_trained if self.armour_trained else self.armour_class.skills_untrained

    @property
    def uses_equipment(self) -> bool:
        return self.armour_trained and not self.clumsy_in_armour

    def equipment(self, check: str) -> Modifier:
        amount = sum(bonus for key, bonus in self.armour.equipment.items() if key.casefold() == check)
        return Modifier("equipment", amount, suppressed="" if self.uses_equipment else "untrained in this armour")

    def armour_penalty(self) -> Modifier:
        worn = self.armour_class
        if not worn:
            return Modifier("armour")
        if self.armour_trained:
            return Modifier(f"{worn.label} armour", worn.attack_trained)
        return Modifier(f"untrained in {worn.label} armour", worn.attack_untrained)

    def form_rank(self, form_id: str) -> int:
        """A form and its variants share one rank."""
        forms = self.rules.forms
        if form_id not in forms:
            return 0
        root = forms[form_id].variant_of or form_id
        return max(self.sheet.ranks.get(id_, 0) for id_, form in forms.items() if root in (id_, form.variant_of))

    def focuses_on_form(self, form_id: str) -> bool:
        form = self.rules.forms.get(form_id)
        return form is not None and not {form_id, form.variant_of or form_id}.isdisjoint(self.sheet.form_focus)

    @cached_property
    def known_forms(self) -> list[str]:
        return [id_ for id_ in self.rules.forms if self.form_rank(id_)]

    @property
    def first_form(self) -> str:
        """The sheet's stance, or else the best form."""
        if self.sheet.stance in self.rules.forms:
            return self.sheet.stance
        return max(self.known_forms, key=self.form_rank, default="")

    @property
    def has_saber_training(self) -> bool:
        return bool(self.sheet.saber_trained or self.sheet.saber_types or self.known_forms)

    def weapon_rank(self, arm: Arm) -> int:
        """For anything but a saber, whose rank is its form's."""
        if arm.unarmed:
            return self.unarmed.rank
        if arm.stats.group == EXOTIC:
            return max((rank for name, rank in self.sheet.exotic_ranks.items() if arm.answers_to(name)), default=0)
        return self.sheet.ranks.get(arm.stats.group, 0)

    def focuses_on(self, arm: Arm) -> bool:
        return any(map(arm.answers_to, self.sheet.weapon_focus))

    @cached_property
    def own_arms(self) -> list[Arm]:
        own = self.sheet.own_weapons.items()
        sound = {name: stats for name, stats in own if not weapon_problem(self.rules, stats)}
        return [ordinary_arm(self.rules, f"own:{name}", name, stats) for name, stats in sound.items()]

    @cached_property
    def catalogue(self) -> list[Arm]:
        """Every weapon that the sheet can name. Its own come first, and so win a clash of names."""
        return [*self.own_arms, *listed_arms(self.rules), self.fists]

    def find(self, name: str) -> Arm | None:
        exact = (arm for arm in self.catalogue if name in (arm.id, arm.label))
        return next(exact, None) or next((arm for arm in self.catalogue if arm.answers_to(name)), None)

    def _found(self, *names: str) -> list[Arm]:
        return [arm for name in names if name and (arm := self.find(name)) and not arm.unarmed]

    @cached_property
    def arms(self) -> tuple[Arm, ...]:
        """What they carry, the weapons in hand first. A fight knows each by its place here."""
        named = self._found(self.sheet.weapon, self.sheet.off_hand, *self.sheet.gear)
        return (*named, *(arm for arm in self.own_arms if arm not in named))

    @cached_property
    def first_held(self) -> tuple[int, ...]:
        held = self._found(self.sheet.weapon, self.sheet.off_hand)
        return (0,) if len(held) == 2 and not can_pair(*held) else tuple(range(len(held)))

    @property
    def bought(self) -> int:
        """How many proficiencies the sheet has paid for."""
        sheet, rules = self.sheet, self.rules
        groups = sum(sheet.ranks.get(id_, 0) for id_ in rules.groups)
        forms = sum(map(self.form_rank, rules.ranked_forms))
        return (
            groups + forms + sum(sheet.exotic_ranks.values()) + len({*sheet.saber_types}) + len({*sheet.armour_ranks})
        )
