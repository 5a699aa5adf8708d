"""Where each screen, tab and command lives. Each is imported on first use, which keeps start-up short."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from app.registry import load as load

PAGES: Mapping[str, str] = {
    "roster": "gui.roster.page:RosterPage",
    "bestiary": "gui.bestiary.page:BestiaryPage",
    "play": "gui.play.page:PlayPage",
    "lab": "gui.lab.page:LabPage",
    "rules": "gui.rules.page:RulesPage",
}
PAGE_KEYS = {"roster": "Ctrl+1", "play": "Ctrl+2", "lab": "Ctrl+3", "rules": "Ctrl+4", "bestiary": "Ctrl+5"}
TOURNAMENTS = "gui.tournaments.page:TournamentsPage"

SHEET_TABS: Mapping[str, str] = {
    "anaxes": "gui.systems.anaxes.tab:AnaxesTab",
    "force-lock": "gui.systems.force_lock.tab:ForceLockTab",
    "proficiencies": "gui.systems.proficiencies.tab:ProficienciesTab",
    "mana": "gui.systems.mana.tab:ManaTab",
}
AWARD_QUESTIONS: Mapping[str, str] = {"mana": "gui.systems.mana.asking:ask_about_falls"}
"""Functions of a parent, the system's waiting grants, and what to call once they are answered."""
NEW_SYSTEM = "gui.systems.custom.new_system:NewSystemDialog"
SYSTEM_EDITOR = "gui.systems.custom.editor:SystemEditor"
"""In place of house rules, for a system that the guild wrote."""
OPEN_SYSTEM = "gui.systems.custom.commands:open_system"
HISTORY_TAB = "gui.campaign.history:HistoryTab"

FIGHT_PANELS: Mapping[str, str] = {
    "intensity": "gui.systems.intensity.panel:PartyGrid",
    "force-lock": "gui.systems.force_lock.panel:RangePanel",
    "proficiencies": "gui.systems.proficiencies.panel:DistancePanel",
}
FIGHT_ADDONS = (
    "gui.play.board:BoardAddon",
    "gui.play.summary:SummaryAddon",
    "gui.play.outdated:OutdatedAddon",
    "gui.missions.addon:MissionAddon",
    "gui.chat.addon:ChatAddon",
    "gui.odds.addon:OddsAddon",
    "gui.odds.suggest:SuggestCard",
    "gui.sparring.opponent:BestOpponent",
    "gui.tournaments.addon:TournamentAddon",
)
SETUP_EXTRAS: Mapping[str, str] = {"intensity": "gui.systems.intensity.setup:IntensitySetup"}
BALANCE_VIEWS: Mapping[str, str] = {"anaxes": "gui.systems.anaxes.balance:BalanceChange"}
"""What a change of rules does to the balance; made with the house rules in force and drafted, and the drafted rules."""


class LabTab(NamedTuple):
    title: str
    location: str
    """A widget made with the `Context`, which has `start`."""


LAB_TABS: Mapping[str, LabTab] = {
    "anaxes": LabTab("Form against form", "gui.systems.anaxes.forms_tab:FormsTab"),
    "intensity": LabTab("Party against boss", "gui.systems.intensity.boss_tab:BossTab"),
}


class MenuCommand(NamedTuple):
    label: str
    location: str
    """A function of the `Context`."""
    shortcut: str = ""
    needs: Literal["nothing", "campaign", "character", "fight"] = "campaign"


SHEET_COMMANDS = (
    MenuCommand("&Print sheet…", "gui.printing.commands:print_sheets", "Ctrl+P", "character"),
    MenuCommand("Copy sheet for Discord", "gui.printing.commands:copy_sheet_short", "", "character"),
    MenuCommand("Copy sheet as text", "gui.printing.commands:copy_sheet_text", "", "character"),
    MenuCommand("Copy sheet as Markdown", "gui.printing.commands:copy_sheet_markdown", "", "character"),
    MenuCommand("Copy sheet as BBCode", "gui.printing.commands:copy_sheet_bbcode", "", "character"),
    MenuCommand("Share character…", "gui.transfer.commands:share_character", "", "character"),
    MenuCommand("&Award points…", "gui.campaign.commands:award", "Ctrl+Shift+A"),
)
IMPORT = MenuCommand("&Import or open a file…", "gui.transfer.commands:import_file", "Ctrl+O", "nothing")
IMPORT_PASTED = MenuCommand("Import a pasted sheet or rows…", "gui.transfer.commands:import_pasted")
CLOCK = MenuCommand("Pass &time…", "gui.campaign.commands:pass_time", "Ctrl+T")
NEW_CAMPAIGN = MenuCommand("New campaign…", "gui.campaign_dialog:new_campaign", "", "nothing")
CAMPAIGN_SETTINGS = MenuCommand("Campaign &settings…", "gui.campaign_dialog:edit_campaign", "Ctrl+,")
PROFILE_FIELDS = MenuCommand("Profile fields…", "gui.roster.officer:edit_profile_fields")
LIMITS = MenuCommand("Limits for each rank…", "gui.roster.officer:edit_limits")
NEW_FIGHT = MenuCommand("New &fight…", "gui.play.setup:new_fight", "Ctrl+Shift+N")
NEW_MISSION = MenuCommand("New &mission…", "gui.play.setup:new_mission")
NEW_SOLO = MenuCommand("&Just my character…", "gui.solo.commands:new_solo_fight")
SPARRING = MenuCommand("S&parring…", "gui.sparring.dialog:new_sparring")
SUGGEST = MenuCommand("Suggest a move", "gui.odds.suggest:suggest", "Ctrl+G", "fight")
REVIEW = MenuCommand("Review the duel…", "gui.review.dialog:review_duel", "", "fight")
PASTE_CHAT = MenuCommand("Paste chat", "gui.chat.commands:paste_chat", "F3", "fight")
COPY_CHAT = MenuCommand("Copy for chat", "gui.chat.commands:copy_for_chat", "F2", "fight")
COMPACT = MenuCommand("&Compact view", "gui.compact.commands:open_compact", "Ctrl+M", "fight")
ADD_FIGHTERS = MenuCommand("&Add fighters…", "gui.fight.commands:add_fighters", "Ctrl+=", "fight")
SHOW_BOARD = MenuCommand("Show the players' &board", "gui.play.board:show_board", "F7", "fight")
COPY_BOARD = MenuCommand("Copy the board as a picture", "gui.play.board:copy_board", "Shift+F7", "fight")
SHARE_FIGHT = MenuCommand("Share fight or mission…", "gui.transfer.commands:share_fight", "", "fight")
MAKE_VILLAIN = MenuCommand("Move to the bestiary as a villain", "gui.bestiary.commands:make_villains", "", "character")
WRAP_UP = MenuCommand("End the mission, and report…", "gui.missions.commands:wrap_up", "", "fight")

# None is a separator.
MENUS: Mapping[str, tuple[MenuCommand | None, ...]] = {
    "&File": (
        IMPORT,
        IMPORT_PASTED,
        MenuCommand("&Export roster…", "gui.transfer.commands:export_roster"),
        MenuCommand("Share campaign…", "gui.transfer.commands:share_campaign"),
        MenuCommand("Share house rules…", "gui.transfer.commands:share_house_rules"),
        None,
        MenuCommand("Print roster…", "gui.printing.commands:print_roster"),
        MenuCommand("Print blank sheet…", "gui.printing.commands:print_blank"),
        None,
        MenuCommand("&Backups…", "gui.safety.commands:show_backups", "", "nothing"),
    ),
    "&Campaign": (NEW_CAMPAIGN, CAMPAIGN_SETTINGS, PROFILE_FIELDS, LIMITS, CLOCK, None, *SHEET_COMMANDS),
    "&Help": (MenuCommand("&Manual", "gui.manual:show_manual", "Shift+F1", "nothing"),),
    "Fi&ght": (
        NEW_FIGHT,
        NEW_MISSION,
        NEW_SOLO,
        SPARRING,
        None,
        ADD_FIGHTERS,
        MenuCommand("&Dice and players…", "gui.fight.commands:edit_seats", "Ctrl+D", "fight"),
        MenuCommand("Away or back", "gui.fight.commands:toggle_away", "F8", "fight"),
        MenuCommand("Next fighter acts now", "gui.fight.commands:next_acts_now", "F6", "fight"),
        MenuCommand("Correct a step…", "gui.fight.commands:correct_step", "Ctrl+E", "fight"),
        SUGGEST,
        REVIEW,
        None,
        PASTE_CHAT,
        COPY_CHAT,
        COMPACT,
        SHOW_BOARD,
        COPY_BOARD,
        None,
        WRAP_UP,
        MenuCommand("Print log…", "gui.printing.commands:print_log", "", "fight"),
        SHARE_FIGHT,
    ),
}
