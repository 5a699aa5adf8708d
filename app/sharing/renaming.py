"""Giving what is in a share file other ids, wherever in it they are mentioned."""

from collections.abc import Mapping
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from exchange.share_files import ID, Share, SharedFight, blob_key

T = TypeVar("T")


def derived_id(home: str, old: str) -> str:
    """Always the same for one home, so that a file that comes again finds what it brought before."""
    return sha256(f"{home}/{old}".encode()).hexdigest()[:32]


def renamed(share: Share, ids: Mapping[str, str], home: str) -> Share:
    """Steps never change once stored, so those of a fight that mentions one of `ids` get new ids too."""
    if not ids:
        return share
    blobs, fights = dict(share.blobs), []
    for shared in share.fights:
        setup = _swap_text(share.blob(shared.fight.setup), ids)
        # A move to another campaign alone keeps the steps' ids, so that the fight can be played on and sent back.
        homeless = replace(shared, fight=replace(shared.fight, campaign=""))
        if _swap(homeless, SharedFight, ids) != homeless:
            steps = {each.step.id: derived_id(home, each.step.id) for each in shared.steps}
            shared = _swap(shared, SharedFight, {**ids, **steps})
        blobs[blob_key(setup)] = setup
        fights.append(replace(shared, fight=replace(shared.fight, setup=blob_key(setup))))
    return replace(_swap(replace(share, fights=(), blobs={}), Share, ids), fights=tuple(fights), blobs=blobs)


def _swap(value: T, kind: type[T], ids: Mapping[str, str]) -> T:
    return msgspec.json.decode(_swap_text(msgspec.json.encode(value), ids), type=kind)


def _swap_text(text: bytes, ids: Mapping[str, str]) -> bytes:
    return ID.sub(lambda found: ids.get(found[0], found[0]), text.decode()).encode()
