"""Share files: characters, a fight, a mission, house rules or a campaign, as versioned JSON."""

import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, Literal

import msgspec

from engine.core.data import Data, read
from engine.core.errors import Invalid
from engine.core.guide import Limits
from engine.records import Campaign, Character, Document, Fight, FightStep, HistoryEntry, Owned
from exchange.plain_json import read_json
from exchange.text_files import LARGEST_FILE, LARGEST_UNPACKED, MEGABYTE, decode

VERSION = 2
EXTENSION = ".duelbook"
EXTENSIONS = (EXTENSION, ".json")
ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_FORMAT = "duelbook"
_GZIP = b"\x1f\x8b"
_PACKED_FROM = 5 * MEGABYTE
_LATEST_TIME = 2**34

Kind = Literal["character", "fight", "mission", "house-rules", "campaign"]


class SharedStep(Data, frozen=True):
    step: FightStep
    checkpoint: Mapping[str, Any]


class SharedFight(Data, frozen=True):
    fight: Fight
    steps: tuple[SharedStep, ...]
    """From the set-up to the tip."""
    dice: Mapping[str, Literal["app", "faces", "totals"]] = {}
    """How each fighter's dice reach the table."""
    bots: tuple[str, ...] = ()


class SharedLineage(Data, frozen=True, omit_defaults=True):
    """As in `Lineage`."""

    stamps: Mapping[str, tuple[str, ...]] = {}
    aliases: tuple[str, ...] = ()
    removed: bool = False


class Share(Data, frozen=True, kw_only=True, omit_defaults=True):
    version: int = VERSION
    kind: Kind
    campaign: Campaign | None = None
    house_rules: Mapping[str, Mapping[str, Any]] = {}
    """All of them in a file of house rules; in another, the house-made ones that it uses."""
    rank_limits: Mapping[str, Limits] = {}
    characters: tuple[Character, ...] = ()
    history: tuple[HistoryEntry, ...] = ()
    documents: tuple[Document, ...] = ()
    fights: tuple[SharedFight, ...] = ()
    blobs: Mapping[str, bytes] = {}
    """Portraits, and fights' set-ups and rules, by the SHA-256 of each."""
    lineages: Mapping[str, SharedLineage] = {}
    """By a record's id. One that has never changed since it was first shared has none."""

    @property
    def sender(self) -> str:
        """The id of the campaign that it comes from."""
        return self.campaign.id if self.campaign else next((record.campaign for record in self.records()), "")

    def records(self) -> list[Owned]:
        return [*self.characters, *(shared.fight for shared in self.fights), *self.history, *self.documents]

    def blob(self, key: str) -> bytes:
        if key not in self.blobs:
            raise Invalid("is damaged: a portrait or a fight's set-up is missing from it")
        return self.blobs[key]


def blob_key(data: bytes) -> str:
    return sha256(data).hexdigest()


def is_share(data: bytes, extension: str) -> bool:
    return extension in EXTENSIONS or data.startswith(_GZIP) or bool(re.match(rb'\W{0,99}\{\s*"', data))


def write_share(share: Share) -> bytes:
    """A large one is gzipped."""
    whole = msgspec.json.encode({"format": _FORMAT, "version": VERSION, **msgspec.to_builtins(share)}) + b"\n"
    data = gzip.compress(whole, 6, mtime=0) if len(whole) > _PACKED_FROM else whole
    if len(whole) > LARGEST_UNPACKED or len(data) > LARGEST_FILE:
        raise Invalid("This is more than a share file can hold. Use a backup to move it.")
    return data


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Invalid("holds more than fits in this computer's memory") from None


@within_memory()
def read_share(data: bytes) -> Share:
    """Sound in itself. Whether its fights and rules make sense is the engine's to say."""
    text = _unpack(data) if data.startswith(_GZIP) else decode(data).lstrip("\ufeff")
    if not text.strip():
        raise Invalid("is empty")
    found = read_json(text)
    if not isinstance(found, dict) or found.pop("format", None) != _FORMAT:
        raise Invalid("is not a Duelbook share file")
    version = found.get("version")
    if type(version) is not int or version < 1:
        raise Invalid("is damaged: it has no version number")
    if version > VERSION:
        raise Invalid(f"is from a newer version of Duelbook (file version {version}, not {VERSION}); update to open it")
    share = read(found, Share, "is damaged")
    for fault in _faults(share):
        raise Invalid(f"is damaged: {fault}")
    return share


def _unpack(data: bytes) -> bytes:
    try:
        whole = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Invalid("is damaged or cut off") from None
    if len(whole) > LARGEST_UNPACKED:
        raise Invalid(f"unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
    return whole


def _faults(share: Share) -> Iterable[str]:
    holds = {
        "character": share.characters,
        "fight": len(share.fights) == 1,
        "mission": share.fights and share.fights[0].fight.is_mission,
        "campaign": share.campaign,
    }
    if share.campaign and share.kind != "campaign":
        yield "it holds a campaign that it does not announce"
    if not holds.get(share.kind, True):
        yield f"it does not hold the {share.kind} that it announces"
    if any(blob_key(data) != key for key, data in share.blobs.items()):
        yield "a portrait or a fight's set-up does not match its checksum"
    ids = [record.id for record in (*share.records(), *filter(None, [share.campaign]))]
    ids += [each.step.id for shared in share.fights for each in shared.steps]
    documents = {document.id for document in share.documents}
    if any(count > 1 or not (id_ in documents or ID.fullmatch(id_)) for id_, count in Counter(ids).items()):
        yield "an id is malformed or used twice"
    characters = {character.id for character in share.characters}
    if any(entry.character not in characters for entry in share.history):
        yield "its history names a character that it does not hold"
    times = [entry.at for entry in share.history]
    times += [time for shared in share.fights for time in (shared.fight.created, shared.fight.updated)]
    if not all(0 <= time <= _LATEST_TIME for time in times) or (share.campaign and share.campaign.clock < 0):
        yield "a date is impossible"
    for shared in share.fights:
        steps = [each.step for each in shared.steps]
        links = [(step.number, step.parent) for step in steps] + [(len(steps), shared.fight.tip)]
        if not steps or links != list(enumerate(["", *(step.id for step in steps)])):
            yield f"the steps of “{shared.fight.title}” do not form a chain"
