"""The campaign that a first start offers."""

import tomllib

from app.book import Book, new_id
from app.campaigns import create_campaign
from app.fights.start import sheet_ids, start_fight
from app.roster import entrant_for, save_character
from engine.core.data import read
from engine.records import Campaign, Character, Fight
from resources.loader import resource_text


def create_sample(book: Book) -> tuple[Campaign, Fight]:
    sample = tomllib.loads(resource_text("sample.toml"))
    with book.change("From the sample", None):
        campaign = create_campaign(book, sample["name"], tuple(sample["systems"]))
        characters = {
            each["name"]: save_character(book, read({"id": new_id(), "campaign": campaign.id, **each}, Character), "")
            for each in sample["character"]
        }
        entrants = [entrant_for(characters[name], sheet_ids(campaign, "anaxes")) for name in sample["duel"]]
        # A trial duel must not hold the characters' mana while the user tries other things.
        return campaign, start_fight(book, campaign.id, "anaxes", entrants, lasting=False)
