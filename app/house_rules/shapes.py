"""What may stand at a place in the rule tables, read off the type that the tables are checked against."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from msgspec import NODEFAULT, inspect

from engine.core.data import raw
from engine.core.errors import Invalid
from engine.core.options import Param, Pick

Place: TypeAlias = tuple[str | int, ...]
_WIDEST = 9999
_INITIALS = ("hp", "fp", "dsp", "lsp", "dc")


@dataclass(frozen=True)
class Shape:
    info: inspect.Type
    text: str = ""
    optional: bool = False
    default: Any = None

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        """Of a table with fixed keys."""
        fields = self.info.fields if isinstance(self.info, inspect.StructType) else ()
        return {field.encode_name: shape_of(field.type, _default(field)) for field in fields}

    @cached_property
    def item(self) -> "Shape | None":
        """Of a list, or of a table whose keys are ids."""
        if isinstance(self.info, inspect.DictType):
            return shape_of(self.info.value_type)
        return shape_of(self.info.item_type) if isinstance(self.info, inspect.CollectionType) else None

    @property
    def name(self) -> str:
        """Of its type, for a table with fixed keys. A phrasebook goes by these."""
        return self.info.cls.__name__ if isinstance(self.info, inspect.StructType) else ""

    @property
    def length(self) -> int:
        """Of a list of so many numbers, such as one for each level; otherwise 0."""
        if isinstance(self.info, inspect.CollectionType) and self.info.min_length == self.info.max_length:
            return self.info.min_length or 0
        return 0

    @property
    def is_keyed(self) -> bool:
        return isinstance(self.info, inspect.DictType)

    @cached_property
    def is_branch(self) -> bool:
        """Whether it gets a place in the tree rather than a line in a form."""
        return self.is_keyed or bool(self.fields) or bool(self.item and self.item.is_branch)

    def blank(self) -> Any:
        """The least that is valid here."""
        if self.fields:
            needed = {key: shape for key, shape in self.fields.items() if shape.default is None and not shape.optional}
            return {key: shape.blank() for key, shape in needed.items()}
        if isinstance(self.info, inspect.LiteralType):
            return self.info.values[0]
        if isinstance(self.info, inspect.IntType | inspect.FloatType):
            return max(self.info.ge or 0, 0)
        if isinstance(self.info, inspect.CollectionType) and self.item:
            return [self.item.blank()] * (self.info.min_length or 0)
        if isinstance(self.info, inspect.BoolType):
            return False
        return {} if self.is_keyed else ""

    def param(self, key: str) -> Param:
        """How a form asks for it. Whatever has no editor of its own is typed as text; see `from_text`."""
        info, label = self.info, words(key)
        default = None if self.optional else self.blank()
        if isinstance(info, inspect.BoolType) and not self.optional:
            return Param(key, label, "flag", default=False, text=self.text)
        if isinstance(info, inspect.IntType):
            least, most = -_WIDEST if info.ge is None else info.ge, _WIDEST if info.le is None else info.le
            return Param(key, label, "number", default=default, least=least, most=most, text=self.text)
        if isinstance(info, inspect.BoolType):
            return Param(key, label, "choice", (Pick("yes", "Yes"), Pick("no", "No")), text=self.text)
        listed = self.item.info if self.item else info
        if isinstance(listed, inspect.LiteralType) and all(isinstance(value, str) for value in listed.values):
            picks = tuple(Pick(str(value), words(str(value)) or "None") for value in listed.values)
            return Param(key, label, "many" if self.item else "choice", picks, default, text=self.text)
        return Param(key, label, "text", text=self.text)

    def from_text(self, text: str) -> Any:
        """A list is typed with commas."""
        text, info = text.strip(), self.info
        if isinstance(info, inspect.StrType):
            return text or (None if self.optional else "")
        if not text:
            return None if self.optional else []
        if self.item:
            return [self.item.from_text(part) for part in text.split(",") if part.strip()]
        if isinstance(info, inspect.UnionType | inspect.TupleType) and "," in text:
            return [_number_or_word(part) for part in text.split(",")]
        value = _number_or_word(text)
        if isinstance(value, str) and isinstance(info, inspect.IntType | inspect.FloatType):
            raise Invalid(f"'{text}' is not a number")
        return value


def shape_of(info: inspect.Type, default: Any = None, text: str = "", optional: bool = False) -> Shape:
    if isinstance(info, inspect.Metadata):
        return shape_of(info.type, default, (info.extra_json_schema or {}).get("description", text), optional)
    if isinstance(info, inspect.UnionType) and info.includes_none:
        others = tuple(each for each in info.types if not isinstance(each, inspect.NoneType))
        return shape_of(others[0] if len(others) == 1 else inspect.UnionType(others), default, text, True)
    if isinstance(info, inspect.UnionType):
        literals = [each for each in info.types if isinstance(each, inspect.LiteralType)]
        if len(literals) == len(info.types):
            info = inspect.LiteralType(tuple(sorted((v for each in literals for v in each.values), key=str)))
    return Shape(info, text, optional, default)


def words(key: str) -> str:
    text = " ".join(part.upper() if part in _INITIALS else part for part in key.split("-"))
    return text[:1].upper() + text[1:]


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return "(" + "; ".join(f"{key} {as_text(item)}" for key, item in value.items()) + ")"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _default(field: inspect.Field) -> Any:
    if field.default_factory is not NODEFAULT:
        return raw(field.default_factory())
    return None if field.default is NODEFAULT else raw(field.default)


def _number_or_word(text: str) -> Any:
    text = text.strip().replace("−", "-")
    for convert in (int, float):
        try:
            return convert(text)
        except ValueError:
            continue
    return {"yes": True, "no": False}.get(text, text)
