"""What a draft of house rules would do, shown before it is applied."""

from app.house_rules.draft import RuleDraft
from app.house_rules.wording import RuleWording
from engine.core.views import Section
from gui import registry
from gui.context import Context
from gui.widgets.dialog import Dialog
from gui.widgets.sections import SectionView

_MOST_NAMED = 100


class ReviewDialog(Dialog):
    def __init__(self, ctx: Context, draft: RuleDraft) -> None:
        affected = draft.affected()
        super().__init__(ctx.window, "Apply these house rules?", accept="Apply")
        self.draft, self.affected = draft, affected
        more = f" and {len(affected) - _MOST_NAMED} more" if len(affected) > _MOST_NAMED else ""
        changes = [f"{where}: {what}" for where, what in RuleWording(draft).changes(draft.before)]
        self.view = SectionView("What changes")
        self.view.show_sections(
            [
                Section("What changes", "\n".join([*changes, "Fights already begun keep their rules."])),
                Section("Whose sheets change", ", ".join(affected[:_MOST_NAMED]) + more or "Nobody's."),
            ]
        )
        self.body.addWidget(self.view)
        self.resize(620, 420)
        if location := registry.BALANCE_VIEWS.get(draft.system_id):
            self.balance = registry.load(location)(ctx.campaign.house_rules, draft.house_rules(), draft.system().rules)
            self.body.addWidget(self.balance)
            self.body.setStretch(0, 2)
            self.body.setStretch(1, 5)
            self.finished.connect(self.balance.idle.stop)
            self.resize(1280, 660)

    def commit(self) -> None:
        self.draft.apply()
