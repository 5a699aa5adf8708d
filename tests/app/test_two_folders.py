"""Two data folders through everything that changes a campaign, and exchanges in both directions.

For a long run: DUELBOOK_RUNS=500 python -m pytest tests/app/test_two_folders.py
"""

import os
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from app import bestiary
from app.backups import back_up, restore
from app.campaigns import save_campaign
from app.clock import pass_time
from app.fights import corrections, listing
from app.fights.session import Session
from app.fights.start import start_fight
from app.history import history_of, reverse_entry
from app.roster import create_character, roster_rows
from app.sharing.packing import character_share, fight_share
from app.systems.force_lock.injuries import give_care, set_treatment
from db.errors import Conflict
from db.files import FILE_NAME
from engine.core.entrants import Entrant
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.records import Character, Fight, HistoryEntry
from exchange.share_files import write_share
from support.co_dms import DM, end, lose
from support.transfer import imported

NUMBERS = [
    ("mana", "lsp"),
    ("mana", "dsp"),
    ("mana", "mana"),
    ("anaxes", "progression-points"),
    ("force-lock", "injury"),
    ("proficiencies", "boons"),
]
SIDE, WHICH, SMALL = st.integers(0, 1), st.integers(0, 5), st.integers(1, 4)


def pick(items, which):
    return items[which % len(items)] if items else None


def refusable():
    """A refusal is fine; a traceback or a wrong number is not."""
    return suppress(Illegal, Invalid, Conflict)


class TwoFolders(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.numbers = tempfile.TemporaryDirectory(), count(1)
        self.dms = [self.open(name) for name in "ab"]
        self.dms[0].found()
        self.dms[1].take(self.dms[0].file())
        self.backups, self.old_files = [None, None], [None, None]
        self.undone = set()

    def open(self, name, campaign=""):
        dm = DM(Path(self.folder.name, name), campaign)
        dm.book.store.database.pragma("synchronous", "off")
        return dm

    def teardown(self):
        for dm in self.dms:
            dm.book.close()
        self.folder.cleanup()

    def who(self, side, which):
        return pick(sorted(each.name for each in self.dms[side].book.all(Character)), which)

    def fights(self, side, *, missions=False):
        return sorted((f for f in self.dms[side].book.all(Fight) if f.is_mission == missions), key=lambda f: f.title)

    def awards(self, side):
        return {entry.reason for entry in self.dms[side].book.all(HistoryEntry) if entry.kind == "award"}

    @rule(side=SIDE, which=WHICH, field=st.sampled_from(["notes", "player", "tags", "archived", "name"]), n=SMALL)
    def edit(self, side, which, field, n):
        values = {"tags": tuple("xyz"[n % 2 : n]), "archived": n == 1, "name": f"Renamed {next(self.numbers)}"}
        self.dms[side].edit(self.who(side, which), **{field: values.get(field, "x" * (n - 1))})

    @rule(side=SIDE, which=WHICH, number=st.sampled_from(NUMBERS), n=SMALL)
    def set_a_number(self, side, which, number, n):
        self.dms[side].set(self.who(side, which), *number, 10 * (n - 1))

    @rule(side=SIDE, name=st.sampled_from(["Aria", "Cato"]), n=SMALL, rank=st.sampled_from(["Knight", "Master"]))
    def import_a_row(self, side, name, n, rank):
        imported(self.dms[side].book, self.dms[side].campaign, f"Name,Rank,LSP\n{name},{rank},{n * 10}\n")

    @rule(side=SIDE)
    def add_a_character(self, side):
        create_character(self.dms[side].book, self.dms[side].campaign, f"New {next(self.numbers)}")

    @rule(
        side=SIDE,
        which=WHICH,
        kind=st.sampled_from(["LSP", "DSP", "Progression Points", "Boons", "Favour"]),
        n=st.sampled_from([-25, 2, 5]),
    )
    def award(self, side, which, kind, n):
        self.dms[side].award(self.who(side, which), kind, n, f"Award {next(self.numbers)}")

    @rule(side=SIDE, which=WHICH, back=SMALL)
    def reverse(self, side, which, back):
        if entry := pick(self.dms[side].history(self.who(side, which)), -back):
            with refusable():
                reverse_entry(self.dms[side].book, entry.id)

    @rule(side=SIDE, which=WHICH, treatment=st.sampled_from(["meditation", "meditation", ""]))
    def treat(self, side, which, treatment):
        dm = self.dms[side]
        give_care(dm.book, dm[self.who(side, which)], set_treatment(treatment))

    @rule(side=SIDE, hours=st.sampled_from([1, 24, 48]))
    def clock(self, side, hours):
        pass_time(self.dms[side].book, self.dms[side].campaign, hours, "hours")

    @rule(side=SIDE, key=st.sampled_from(["round-seconds", "rate"]), n=SMALL)
    def house_rule(self, side, key, n):
        dm = self.dms[side]
        recharge = {**dm.record.house_rules.get("mana", {}).get("recharge", {}), key: 5 * n}
        save_campaign(dm.book, replace(dm.record, house_rules={"mana": {"recharge": recharge}}), "Rule")

    @rule(side=SIDE, which=WHICH, n=SMALL)
    def keep_the_bestiary(self, side, which, n):
        dm = self.dms[side]
        npcs = bestiary.npcs_of(dm.book, dm.campaign)
        if not npcs or n == 1:
            bestiary.add_npc(dm.book, dm.campaign, bestiary.Npc("anaxes", Entrant(f"Npc {next(self.numbers)}")))
        elif n == 2:
            bestiary.remove_npc(dm.book, pick(list(npcs), which))
        else:
            npc_id = pick(list(npcs), which)
            changes = {"notes": str(which)} if n == 3 else {"villain": not npcs[npc_id].villain}
            bestiary.save_npc(dm.book, dm.campaign, replace(npcs[npc_id], **changes), npc_id)

    @rule(side=SIDE, which=WHICH)
    def start_a_mission(self, side, which):
        dm = self.dms[side]
        with refusable():
            party = [dm.entrant(self.who(side, which))]
            start_fight(dm.book, dm.campaign, "force-lock", party, title=f"M{next(self.numbers)}", is_mission=True)

    @rule(side=SIDE, which=WHICH, n=SMALL, finish=st.booleans(), on_mission=st.booleans())
    def fight(self, side, which, n, finish, on_mission):
        name, mission = self.who(side, which), pick(self.fights(side, missions=True), which)
        more = {"mission": mission.id} if mission and on_mission else {}
        with refusable():
            session = self.dms[side].fight(name, 5 * n, title=f"F{next(self.numbers)}", **more)
            if session.state[name].ledger:
                lose(session, name, n, "mana")
            if finish:
                end(session)

    @rule(side=SIDE, which=WHICH, winner=st.sampled_from(["Party", "Enemies", ""]), missions=st.booleans())
    def play_on(self, side, which, winner, missions):
        if fight := pick(self.fights(side, missions=missions), which):
            session = Session(self.dms[side].book, fight.id)
            with refusable():
                if winner and not missions:
                    end(session, winner)
                else:
                    session.act(Action("dm-gain", targets=session.state.names[:1]))

    @rule(side=SIDE, which=WHICH, n=SMALL)
    def correct(self, side, which, n):
        if fight := pick(self.fights(side), which):
            session = Session(self.dms[side].book, fight.id)
            for step in [each for each in session.steps() if each.done.draft.action.do == "dm-lose"][:1]:
                action = replace(step.done.draft.action, params={"amount": n, "pool": "hp"})
                corrections.correct(session, step, replace(step.done.draft, action=action))

    @rule(side=SIDE, which=WHICH)
    def archive(self, side, which):
        if fight := pick(self.fights(side), which):
            listing.set_archived(self.dms[side].book, fight, not fight.archived)

    @rule(side=SIDE, which=WHICH, in_a_fight=st.booleans(), redo=st.sampled_from([False, False, True]))
    def undo(self, side, which, in_a_fight, redo):
        dm, fight, awards = self.dms[side], pick(self.fights(side), which), self.awards(side)
        scope = fight.id if fight and in_a_fight else dm.campaign
        if dm.book.undo_label(scope, redo=redo) not in ("Create Aria", "Create Bren"):
            with refusable():
                dm.book.undo(scope, redo=redo)
        self.undone |= awards - self.awards(side)

    @rule(side=SIDE)
    def back_up_or_restore(self, side):
        book, backup = self.dms[side].book, self.backups[side]
        if backup and backup.exists():
            restore(book, backup)
        self.backups[side] = None if backup else back_up(book, "manual")

    @rule(
        side=SIDE,
        which=WHICH,
        kind=st.sampled_from(["campaign", "character", "mission", "fight", "old", "lost"]),
        keep_mine=st.booleans(),
    )
    def send(self, side, which, kind, keep_mine):
        sender, receiver = self.dms[side], self.dms[1 - side]
        if kind == "lost":
            self.old_files[side] = sender.file()
            return
        if kind in ("mission", "fight"):
            fight = pick(self.fights(side, missions=kind == "mission"), which)
            data = fight and write_share(fight_share(sender.book, fight))
        elif kind == "character":
            data = write_share(character_share(sender.book, [sender[self.who(side, which)]]))
        else:
            data = self.old_files[side] if kind == "old" else sender.file()
        if data:
            awards = self.awards(1 - side)
            receiver.take(data, keep_mine=keep_mine)
            assert awards - self.undone <= self.awards(1 - side)
            once = receiver.shared_state()
            receiver.take(data)
            assert receiver.shared_state() == once

    @rule(side=SIDE)
    def there_and_back(self, side):
        first, second = self.dms[side], self.dms[1 - side]
        awards = (self.awards(0) | self.awards(1)) - self.undone
        disputes = second.take(first.file()).disputes + (back := first.take(second.file()).disputes)
        assert not [dispute for dispute in back if dispute.file_wins]
        apart = {dispute.subject for dispute in disputes if not dispute.file_wins}
        assert first.shared_state(apart) == second.shared_state(apart)
        assert awards <= self.awards(0)

    @rule()
    def either_order(self):
        with self.copy_of(0) as a, self.copy_of(1) as b:
            from_a, from_b = a.file(), b.file()
            arrivals = a.take(from_b), b.take(from_a)
            if not any(arrival.disputes or arrival.remarks for arrival in arrivals):
                assert a.shared_state() == b.shared_state()

    @contextmanager
    def copy_of(self, side):
        folder = Path(self.folder.name, f"copy {next(self.numbers)}")
        folder.mkdir()
        with closing(sqlite3.connect(folder / FILE_NAME)) as target:
            self.dms[side].book.store.database.connection().backup(target)
        dm = self.open(folder.name, self.dms[side].campaign)
        with closing(dm.book):
            yield dm

    @invariant()
    def numbers_agree_with_histories(self):
        for dm in self.dms:
            for row in roster_rows(dm.book, dm.campaign):
                character, entries = dm.book.get(Character, row.id), history_of(dm.book, row.id)
                for system_id, key in (*NUMBERS, ("mana", "spent")):
                    total = 0
                    for entry in (each for each in entries if each.system == system_id):
                        total = max(
                            0, total + Fraction(entry.after.get(key) or 0) - Fraction(entry.before.get(key) or 0)
                        )
                    assert Fraction(character.sheets.get(system_id, {}).get(key) or 0) == total, (row.name, key)
                results = Counter(entry.fight for entry in entries if entry.kind == "fight")
                assert set(results.values()) <= {1}
                assert row.wins == sum(entry.amounts.get("wins", 0) for entry in entries) >= 0


TestTwoFolders = TwoFolders.TestCase
TestTwoFolders.settings = settings(
    max_examples=int(os.environ.get("DUELBOOK_RUNS", "5")),
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
