"""The tables. They are bound to no database: every query is run on a store's own."""

from peewee import BlobField, BooleanField, FloatField, ForeignKeyField, IntegerField, Model, TextField
from playhouse.sqlite_ext import AutoIncrementField


class RecordRow(Model):
    id = TextField(primary_key=True)
    revision = IntegerField()
    body = TextField()
    deleted = BooleanField()
    """Rows are never removed, so that undo can bring them back and no foreign key dangles."""
    last_change = TextField()


class CampaignRow(RecordRow):
    class Meta:
        table_name = "campaign"


class OwnedRow(RecordRow):
    campaign = ForeignKeyField(CampaignRow, column_name="campaign")


class CharacterRow(OwnedRow):
    name = TextField()
    name_key = TextField()
    player = TextField()
    tags = TextField()
    archived = BooleanField()
    facts = TextField()
    """The roster's other cells, which follow from the sheets and the rules."""
    warnings = IntegerField()

    class Meta:
        table_name = "character"


class FightRow(OwnedRow):
    over = BooleanField()
    mission = TextField()
    tournament = TextField()

    class Meta:
        table_name = "fight"


class HistoryRow(OwnedRow):
    character = ForeignKeyField(CharacterRow, column_name="character")
    fight = TextField()
    wins = IntegerField()
    losses = IntegerField()

    class Meta:
        table_name = "history"


class DocumentRow(OwnedRow):
    kind = TextField()

    class Meta:
        table_name = "document"


class LineageRow(OwnedRow):
    class Meta:
        table_name = "lineage"


class StepRow(Model):
    id = TextField(primary_key=True)
    parent = TextField()
    number = IntegerField()
    round = IntegerField()
    format = IntegerField()
    done = BlobField()
    checkpoint = BlobField()

    class Meta:
        table_name = "fight_step"


class BlobRow(Model):
    key = TextField(primary_key=True)
    data = BlobField()

    class Meta:
        table_name = "blob"


class ChangeSetRow(Model):
    id = AutoIncrementField()
    scope = TextField()
    label = TextField()
    at = FloatField()
    undone = BooleanField()
    changes = BlobField()

    class Meta:
        table_name = "change_set"


class SettingRow(Model):
    key = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "setting"
