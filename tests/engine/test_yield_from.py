"""A step called without `yield from` silently skips its rule, and no type checker notices."""

import ast
from pathlib import Path

import engine

TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in Path(engine.__file__).parent.rglob("*.py")}


def steps_and_others(trees):
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    is_step = {node: bool(node.returns) and ast.unparse(node.returns).startswith("Step[") for node in functions}
    return {n.name for n in functions if is_step[n]}, {n.name for n in functions if not is_step[n]}


def dropped_calls(tree, step_names):
    """Calls whose result is thrown away, or tested for truth, or yielded whole."""
    for node in ast.walk(tree):
        suspects = {ast.Expr: "value", ast.Yield: "value", ast.If: "test", ast.UnaryOp: "operand"}
        call = getattr(node, suspects.get(type(node), ""), None)
        if isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", "")) in step_names:
            yield call.lineno


def test_every_step_is_called_with_yield_from():
    everywhere, _ = steps_and_others(TREES.values())
    faults = []
    for path, tree in TREES.items():
        near = [other for place, other in TREES.items() if place.parent == path.parent]
        _, plain_here = steps_and_others(near)
        own_steps, _ = steps_and_others([tree])
        faults += [f"{path}:{line}" for line in dropped_calls(tree, everywhere - plain_here | own_steps)]
    assert faults == []


def test_the_search_finds_a_dropped_step():
    tree = ast.parse("def hit() -> Step[None]:\n    yield\ndef turn() -> Step[None]:\n    hit()\n    yield from hit()")
    assert list(dropped_calls(tree, steps_and_others([tree])[0])) == [4]
