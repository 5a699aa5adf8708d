"""Plans, the bestiary, tournaments and whatever else a campaign keeps, as they arrive in a share file."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from app import bestiary, drafts
from app.importing import vocabulary
from app.missions import plan
from app.sharing.checking import check_document
from app.sharing.meeting import Meeting
from app.sharing.stamps import ABSENT, Pair, Place, value_at
from app.sharing.summaries import document_facts
from app.sharing.wording import field_difference, field_differences, name_of
from app.tournaments import stored
from engine.core.data import raw
from engine.core.errors import Invalid
from engine.history import derived_id
from engine.records import Document, Fight
from exchange.rosters.writing import Difference

_NOUNS = {stored.KIND: "tournament", bestiary.KIND: "bestiary entry", plan.KIND: "plan", vocabulary.KIND: "list"}
_ADDED_TO = ("rulings", "begun", "edited")
"""A tournament's fields that join both sides' values."""


def merge_documents(meeting: Meeting) -> None:
    sent: dict[str, Document | None] = {id_: None for id_, each in meeting.share.lineages.items() if each.removed}
    sent |= {document.id: document for document in meeting.share.documents if document.kind != drafts.KIND}
    for id_, theirs in sent.items():
        if meeting.lineages.homes.get(id_, meeting.campaign_id) != meeting.campaign_id:
            id_ = derived_id(meeting.campaign_id, id_)
        ours = meeting.book.find(Document, id_)
        if ours and theirs and ours.kind != theirs.kind:
            raise Invalid("one id stands for two different things; the file was altered")
        if ours or theirs or id_ not in meeting.lineages.homes:
            _merge(meeting, id_, ours, theirs)


def _merge(meeting: Meeting, id_: str, ours: Document | None, theirs: Document | None) -> None:
    pair, either = meeting.pair(ours, theirs, id_), ours or theirs
    title, disputes = _title(meeting, either) if either else "", len(meeting.disputes)

    def merged(*whole: Place) -> Document | None:
        fields = pair.merged(partial(_settle, meeting, pair, id_, title), whole)
        if fields is ABSENT or either is None:
            return None
        new = replace(either, id=id_, campaign=meeting.campaign_id, body=fields["body"])
        check_document(new)
        return replace(new, revision=ours.revision if ours else 0)

    try:
        new = merged()
    except Invalid:  # The two sides' changes do not fit together.
        del meeting.disputes[disputes:]
        new = merged(())
    meeting.keep(id_, ours, new, pair.joined(meeting.views.fields(new, {})))
    if ours and new:
        meeting.show(title, field_differences(meeting.views, ours.body, new.body))
    elif shown := ours or new:
        kind, facts = shown.kind, document_facts(new) if new else []
        meeting.show(f"{title} ({'new' if new else 'removed'} {_NOUNS.get(kind, 'record')})", facts, always=True)


def _settle(meeting: Meeting, pair: Pair, id_: str, title: str, place: Place, ours: Any, theirs: Any) -> Any:
    sides = (pair.ours.fields, pair.theirs.fields)
    tournaments = all(value_at(side, ("kind",)) == stored.KIND for side in sides)
    if tournaments and (len(place) < 2 or place[1] in _ADDED_TO or not pair.related):
        body = raw(stored.merged(*(stored.read_tournament(side["body"]) for side in sides)))
        return value_at({"kind": stored.KIND, "body": body}, place)
    difference = field_difference(meeting.views, pair.ours.fields, place, ours, theirs)
    if ABSENT in sides:
        difference = Difference("All of it", *("removed" if side is ABSENT else "changed" for side in sides))
    return meeting.choose((id_, *place), title, difference, ours, theirs)


def _title(meeting: Meeting, document: Document) -> str:
    mission_id = str(document.body.get("mission", ""))
    sent = (shared.fight for shared in meeting.share.fights if shared.fight.id == mission_id)
    if mission := meeting.book.find(Fight, mission_id) or next(sent, None):
        return f"The plan of {mission.title}"
    return name_of(document.body) or "Remembered words"
