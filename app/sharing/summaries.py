"""What a share file holds, and what is in a fight or a document that is new here, in a few words."""

from collections import Counter

from app import bestiary
from app.book import Book
from app.fights.listing import status_text
from app.missions import plan
from app.sharing.checking import shared_system
from app.sharing.fights import fight_facts, log_differences
from app.sharing.meeting import Group
from app.tournaments import stored
from engine.core.data import read
from engine.core.stored import read_state
from engine.core.words import counted
from engine.records import Document, Fight
from exchange.rosters.writing import Difference
from exchange.share_files import Share, SharedFight


def contents(share: Share) -> str:
    """`4 characters, 2 fights and 1 mission`"""
    missions = sum(shared.fight.is_mission for shared in share.fights)
    kinds = Counter(document.kind for document in share.documents)
    others = {
        "fight": len(share.fights) - missions,
        "mission": missions,
        "tournament": kinds[stored.KIND],
        "NPC": kinds[bestiary.KIND],
    }
    parts = [counted(len(share.characters), "character"), *(counted(n, noun) for noun, n in others.items() if n)]
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def fight_group(book: Book, share: Share, shared: SharedFight, title: str) -> Group:
    """For a fight that is new here, or whose steps are to be the file's."""
    fight = shared.fight
    if book.find(Fight, fight.id):
        # What follows a correction is only its consequence.
        corrected = (each for each in log_differences(book, shared) if each.before not in ("", each.after))
        return title, [*fight_facts(book, shared), *filter(None, [next(corrected, None)])]
    facts = [Difference("Stands", "", f"{status_text(fight)}, after {counted(len(shared.steps) - 1, 'step')}")]
    if not fight.is_mission:
        return f"{title} (new fight)", facts
    party = [fighter.name for fighter in read_state(shared_system(share, shared), shared.steps[-1].checkpoint).fighters]
    return f"{title} (new mission)", _filled({"Party": ", ".join(party), "Stands": status_text(fight)})


def document_facts(document: Document) -> list[Difference]:
    if document.kind == stored.KIND:
        tournament = stored.read_tournament(document.body)
        return _filled({"Format": stored.FORMATS[tournament.format], "Entrants": ", ".join(tournament.names)})
    if document.kind == plan.KIND:
        planned = read(document.body, plan.MissionPlan)
        encounters = ", ".join(each.name for each in plan.in_place(planned.encounters).values())
        return _filled({"Encounters": encounters, "Story": planned.story, "Private notes": planned.notes})
    return []


def _filled(facts: dict[str, str]) -> list[Difference]:
    return [Difference(label, "", text) for label, text in facts.items() if text]
