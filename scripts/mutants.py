"""The one-line faults that scripts/mutate.py tries. Only the bodies of functions are changed, and never their words."""

import ast
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

_SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.FloorDiv, ast.FloorDiv: ast.Mult, ast.Div: ast.Mult,
    ast.And: ast.Or, ast.Or: ast.And,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
}  # fmt: skip
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_SHOWN = 70


class Mutant(NamedTuple):
    file: str
    line: int
    number: int
    """Its place among the file's faults."""
    statement: int
    """The line on which its statement starts."""
    change: str

    @property
    def text(self) -> str:
        return f"{self.file}:{self.line}: {self.change}"


def mutants_in(root: Path, file: str) -> list[Mutant]:
    return [
        Mutant(file, getattr(node, "lineno", statement), number, statement, _change_text(node, changed))
        for number, (node, changed, statement) in enumerate(_faults(_parsed(root / file)))
    ]


def plant(root: Path, mutant: Mutant, functions: list[FunctionType]) -> None:
    """Give the loaded functions of its file their faulty code. What they did at import stays right."""
    codes = {(code.co_qualname, code.co_firstlineno): code for code in _nested(_mutated_code(root, mutant))}
    for function in functions:
        if function.__code__.co_name != "<lambda>":
            function.__code__ = codes[function.__code__.co_qualname, function.__code__.co_firstlineno]


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _mutated_code(root: Path, mutant: Mutant) -> CodeType:
    tree = _parsed(root / mutant.file)
    node, changed, _ = list(_faults(tree))[mutant.number]

    class Swap(ast.NodeTransformer):
        def visit(self, visited: ast.AST) -> ast.AST:
            return ast.copy_location(changed, node) if visited is node else self.generic_visit(visited)

    Swap().visit(tree)
    return compile(ast.fix_missing_locations(tree), root / mutant.file, "exec")


def _parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_text(encoding="utf-8"))


def _faults(node: ast.AST, statement: int = 0, *, inside: bool = False) -> Iterator[tuple[ast.AST, ast.AST, int]]:
    if isinstance(node, ast.JoinedStr | ast.Assert):
        return
    if isinstance(node, ast.stmt):
        statement = node.lineno
    if inside:
        yield from ((node, changed, statement) for changed in _changes(node))
    is_function = isinstance(node, ast.FunctionDef)
    children = node.body if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
    for child in children:
        if child is not getattr(node, "annotation", None):
            yield from _faults(child, statement, inside=inside or is_function)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign) and type(node.op) in _SWAPS:
        yield _with(node, op=_SWAPS[type(node.op)]())
    elif isinstance(node, ast.Compare):
        yield _with(node, ops=[_SWAPS[type(node.ops[0])](), *node.ops[1:]])
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.USub):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield ast.Constant(not node.value if isinstance(node.value, bool) else node.value + 1)
    elif isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield _with(node, id=_OPPOSITES[node.id])
    elif isinstance(node, ast.If | ast.IfExp) and not isinstance(node.test, ast.Compare | ast.UnaryOp | ast.BoolOp):
        yield _with(node, test=ast.UnaryOp(ast.Not(), node.test))
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        # The call stays in the source, so that its function closes over the same names.
        yield ast.If(ast.Constant(False), [node], [])


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed


def _change_text(node: ast.AST, changed: ast.AST) -> str:
    return f"{_short(node)}  →  {'left out' if isinstance(node, ast.Expr) else _short(changed)}"


def _short(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0][:_SHOWN]
