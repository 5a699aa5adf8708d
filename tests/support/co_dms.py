"""Two DMs with a data folder each, and what they can do to a campaign."""

import json

from msgspec.structs import replace

from app import drafts
from app.awards import Award
from app.book import Book
from app.campaigns import create_campaign
from app.fights.session import Session
from app.history import history_of
from app.roster import create_character, entrant_for, named, save_character, with_sheet
from app.sharing.arrivals import arrival_of
from app.sharing.lineages import Views
from app.sharing.packing import campaign_share
from engine.core.data import raw
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.overrides import END
from engine.records import Campaign, Character, Document, Fight
from exchange.share_files import ID, read_share, write_share
from support.fights import begin, hp, log_of

SYSTEMS = ("anaxes", "force-lock", "proficiencies", "mana")
ARIA = {
    "anaxes": {"rank": "knight", "forms": {"makashi": "master"}},
    "mana": {"rank": "knight", "mana": 20, "lsp": 30},
    "proficiencies": {"boons": 3},
}


class DM:
    def __init__(self, folder, campaign=""):
        self.book, self.campaign = Book(folder), campaign

    def found(self):
        self.campaign = create_campaign(self.book, "Guild", SYSTEMS).id
        create_character(self.book, self.campaign, "Aria", ARIA)
        create_character(self.book, self.campaign, "Bren", {"force-lock": {"injury": 30, "treatment": "meditation"}})

    def __getitem__(self, name):
        return named(self.book, self.campaign, name)

    @property
    def record(self):
        return self.book.get(Campaign, self.campaign)

    def number(self, name, system_id, key):
        return self[name].sheets.get(system_id, {}).get(key) or 0

    def history(self, name, *kinds):
        return [entry for entry in history_of(self.book, self[name].id) if not kinds or entry.kind in kinds]

    def edit(self, name, /, **fields):
        save_character(self.book, replace(self[name], **fields), "Edit")

    def set(self, name, system_id, key, value):
        sheet = {**self[name].sheets.get(system_id, {}), key: value}
        save_character(self.book, with_sheet(self[name], system_id, sheet), "Edit")

    def award(self, name, kind, amount, reason=""):
        award = Award(self.book, [self[name]], {kind: amount})
        for grant in award.waiting:
            grant.deed.choose("decline")
        award.save(reason)

    def entrant(self, name, system_id="force-lock"):
        return entrant_for(self[name], [system_id, "mana"], "Party")

    def fight(self, name, lost=0, system_id="force-lock", **more):
        """Against a guard; not ended."""
        entrants = [self.entrant(name, system_id), Entrant("Guard", "Enemies", npc=True)]
        session = begin(self.book, self.campaign, system_id, entrants, **more)
        if lost:
            lose(session, name, lost)
        return session

    def session(self, fight):
        return Session(self.book, fight.fight.id)

    def file(self):
        return write_share(campaign_share(self.book, self.campaign))

    def take(self, data, *, keep_mine=False):
        arrival = arrival_of(self.book, self.campaign, read_share(data))
        if keep_mine:
            arrival.choices = {dispute.key: False for dispute in arrival.disputes}
        if arrival.accept:
            self.campaign = arrival.accept.take().campaign
        return arrival

    def shared_state(self, apart=()):
        """All that travels, without ids. The fights named in `apart` are left out, with those who were in them."""
        book, views = self.book, Views(self.record.house_rules)
        state, skipped = {"campaign": raw(replace(self.record, revision=0))}, set()
        for fight in book.all(Fight, campaign=self.campaign):
            session = Session(book, fight.id)
            if fight.title in apart or (apart and fight.is_mission):
                skipped |= {fighter.character for fighter in session.state.fighters}
            else:
                log = sorted(log_of(session)) if fight.is_mission else log_of(session)
                state[fight.title] = [log, hp(session), fight.archived, raw(fight.result), len(fight.stakes)]
        for each in book.all(Character, campaign=self.campaign):
            state[each.name] = {key: value for key, value in views.fields(each, {}).items() if key != "sheets"}
            if each.id not in skipped:
                state[each.name]["sheets"] = {id_: raw(views.system(id_).sheet(s)) for id_, s in each.sheets.items()}
                state[each.name]["history"] = sorted([e.at, e.text, e.reason] for e in history_of(book, each.id))
        documents = [each for each in book.all(Document, campaign=self.campaign) if each.kind != drafts.KIND]
        state["documents"] = {each.id.upper(): each.body for each in documents}
        return json.loads(ID.sub("", json.dumps(state)))


def lose(session, name, amount, pool="hp"):
    session.act(Action("dm-lose", targets=(name,), params={"amount": amount, "pool": pool}))


def end(session, winner="Party"):
    session.act(Action(END, params={"winner": winner}))
    return session


def as_version_1(data):
    """As the first release would have written it: no lineages, and no entries for numbers that were set."""
    file = json.loads(data)
    file.pop("lineages", None)
    kept = file.get("history", []) if file["kind"] == "campaign" else []
    file["history"] = [entry for entry in kept if entry["kind"] not in ("opening", "edit")]
    return json.dumps({**file, "version": 1}).encode()
