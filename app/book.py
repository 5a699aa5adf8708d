"""The open Duelbook: reading records, changing them in undoable commands, and telling listeners."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from app.command import Command as Command
from app.command import new_id as new_id
from app.command import running_totals
from app.home import data_home
from app.limits import sheet_warnings
from app.registry import FOLLOW_FIGHTS, load
from app.roster_cells import own_cells
from db.damage import listed as listed
from db.errors import Conflict, Missing, StorageError
from db.journal import Change
from db.records import Digest
from db.store import Store
from engine.core.data import Raw
from engine.core.errors import DuelbookError
from engine.core.system import AnySystem
from engine.core.totals import RunningTotal
from engine.core.views import Fact
from engine.records import Campaign, Character, Fight, Record
from engine.registry import Catalogue, catalogue_of
from resources.loader import load_system

R = TypeVar("R", bound=Record)
NOT_STORED = (StorageError, Conflict, Missing)
"""The refusals that are no fault of what was to be saved."""
DIGEST_VERSION = 3
"""Raise it in a release that changes what `_digest` gives."""


@dataclass
class Changed:
    """Which records to read again."""

    ids: dict[type[Record], set[str]] = field(default_factory=dict)
    everything: bool = False

    def touches(self, record_type: type[Record], record_id: str | None = None) -> bool:
        ids = self.ids.get(record_type, set())
        return self.everything or (bool(ids) if record_id is None else record_id in ids)


class Book:
    def __init__(self, home: Path | None = None) -> None:
        self.home = home or data_home()
        self.store = Store(self.home, self._digest)
        self._command: Command | None = None
        self._listeners: list[Callable[[Changed], None]] = []
        self._campaigns: dict[str, tuple[Campaign, dict[str, AnySystem]]] = {}
        self._renew_digests()
        self._outside_version = self.store.outside_version()

    def close(self) -> None:
        self._listeners.clear()
        self.store.close()

    def get(self, record_type: type[R], record_id: str) -> R:
        return self.store.records.get(record_type, record_id)

    def find(self, record_type: type[R], record_id: str) -> R | None:
        return self.store.records.find(record_type, record_id)

    def all(self, record_type: type[R], **columns: object) -> list[R]:
        """Oldest first. Filter by `campaign`, or by another column of db/models.py."""
        return self.store.records.all(record_type, **columns)

    @property
    def unreadable(self) -> list[str]:
        """What is damaged, and left out of all that is read, in a user's words."""
        return list(self.store.damage.values())

    @property
    def version(self) -> tuple[int, int]:
        """Differs after any write, by this program or another."""
        return self.store.database.connection().total_changes, self.store.outside_version()

    def setting(self, key: str, default: Any = None) -> Any:
        return self.store.setting(key, default)

    def set_setting(self, key: str, value: object) -> None:
        """Settings belong to this machine: they are neither undone nor shared."""
        self.store.set_setting(key, value)

    def system(self, campaign_id: str, system_id: str) -> AnySystem:
        """A system under the campaign's house rules as they are now."""
        campaign, systems = self._rules_of(campaign_id)
        if system_id not in systems:
            differences = msgspec.json.encode(campaign.house_rules.get(system_id, {}))
            systems[system_id] = _system(system_id, differences)
        return systems[system_id]

    def system_if_any(self, campaign_id: str, system_id: str) -> AnySystem | None:
        """None for a system that the campaign lacks, or whose rules cannot be read."""
        if system := self._rules_of(campaign_id)[1].get(system_id):
            return system
        try:
            return self.system(campaign_id, system_id) if system_id in self.catalogue(campaign_id) else None
        except DuelbookError:
            return None

    def catalogue(self, campaign_id: str) -> Catalogue:
        """The systems that the campaign has, shown or not. With no campaign yet, the built-in ones."""
        return catalogue_of(self._rules_of(campaign_id)[0].house_rules if campaign_id else {})

    def sheets_shown(self, character: Character) -> Iterator[tuple[AnySystem, Raw]]:
        """The character's sheets in the systems that their campaign shows."""
        catalogue = self.catalogue(character.campaign)
        for system_id in self._rules_of(character.campaign)[0].systems:
            if system_id in character.sheets and system_id in catalogue:
                yield self.system(character.campaign, system_id), character.sheets[system_id]

    @contextmanager
    def change(self, label: str, scope: str | None) -> Iterator[Command]:
        """One transaction and one entry on the undo stack of `scope`: a campaign's or fight's id, or None for none.

        Inside another change it joins that one, and takes its label and scope.
        """
        if self._command:
            yield self._command
            return
        command = self._command = Command(self.store, label, self.system_if_any, self._campaigns.clear)
        try:
            with self.store.transaction():
                yield command
                changes = [change for change in command.changes.values() if change.before != change.after]
                if changes and scope is not None:
                    self.store.journal.add(scope, label, changes)
                self._follow(command, changes)
        finally:
            # After a failure too, so that whoever kept a record from the rolled-back command drops it.
            self._command = None
            self._announce(list(command.changes.values()))

    def undo_label(self, scope: str, *, redo: bool = False) -> str | None:
        return self.store.journal.next_label(scope, redo=redo)

    def undo(self, scope: str, *, redo: bool = False) -> str | None:
        """The label of what was undone (or redone), or None if there was nothing."""
        command = Command(self.store, "Redo" if redo else "Undo", self.system_if_any, self._campaigns.clear)
        with self.store.transaction():
            label, changes = self.store.journal.turn(scope, command.align, redo=redo) or (None, [])
            self._campaigns.clear()
            command.count_again(changes)
            self._follow(command, changes)
        self._announce([*changes, *command.changes.values()])
        return label

    def listen(self, listener: Callable[[Changed], None]) -> None:
        self._listeners.append(listener)

    def look_for_outside_changes(self) -> None:
        """Tell the listeners if another window or the command line has written."""
        if (version := self.store.outside_version()) != self._outside_version:
            self._outside_version = version
            self.reload()

    def reload(self) -> None:
        self._tell(Changed(everything=True))

    def start_again(self) -> None:
        """After the whole database has been replaced."""
        self._campaigns.clear()
        self._renew_digests()
        self.reload()

    def _announce(self, changes: list[Change]) -> None:
        changed = Changed()
        for change in changes:
            changed.ids.setdefault(change.record_type, set()).add(change.id)
        if changes:
            self._tell(changed)

    def _tell(self, changed: Changed) -> None:
        if changed.touches(Campaign):
            self._campaigns.clear()
        for listener in list(self._listeners):
            listener(changed)

    def _rules_of(self, campaign_id: str) -> tuple[Campaign, dict[str, AnySystem]]:
        if campaign_id not in self._campaigns:
            self._campaigns[campaign_id] = (self.get(Campaign, campaign_id), {})
        return self._campaigns[campaign_id]

    def _follow(self, command: Command, changes: list[Change]) -> None:
        """Work out again what follows from other records. None of it is undone; it follows an undo as well."""
        for change in changes:
            if change.record_type is Campaign and change.before and change.after:
                self._follow_rules(command, *change.versions(Campaign))
        fights = [fight for change in changes for fight in change.versions(Fight)]
        for mission_id in {fight.mission for fight in fights if fight.mission and fight.result}:
            load(FOLLOW_FIGHTS)(self, command, mission_id)

    def _follow_rules(self, command: Command, old: Campaign, new: Campaign) -> None:
        if (old.systems, old.house_rules, old.rank_limits) == (new.systems, new.house_rules, new.rank_limits):
            return
        self.store.records.redigest(new.id)
        edited = {id_ for id_ in {**old.house_rules, **new.house_rules} if _totals(old, id_) != _totals(new, id_)}
        for character in self.all(Character, campaign=new.id) if edited else ():
            if edited & character.sheets.keys():
                command.explain(character)

    def _renew_digests(self) -> None:
        """The roster's cells are stored, so those of an earlier release are worked out again, once."""
        with suppress(DuelbookError):  # On a full disk the old cells still serve.
            if self.setting("digests") != DIGEST_VERSION:
                with self.store.transaction():
                    for campaign in self.all(Campaign):
                        self.store.records.redigest(campaign.id)
                    self.set_setting("digests", DIGEST_VERSION)

    def _digest(self, character: Character) -> Digest:
        facts: dict[str, Fact] = {}
        warnings = 0
        for system, raw_sheet in self.sheets_shown(character):
            try:
                sheet = system.sheet(raw_sheet)
            except DuelbookError:
                warnings += 1
                continue
            facts |= system.roster_facts(sheet)
            warnings += len(sheet_warnings(self._rules_of(character.campaign)[0], system, sheet))
        return Digest(facts | own_cells(character, facts), warnings)


def _totals(campaign: Campaign, system_id: str) -> Sequence[RunningTotal]:
    try:
        return running_totals(_system(system_id, msgspec.json.encode(campaign.house_rules.get(system_id, {}))))
    except DuelbookError:
        return ()


@lru_cache(maxsize=32)
def _system(system_id: str, differences: bytes) -> AnySystem:
    return load_system(system_id, {system_id: msgspec.json.decode(differences)})
