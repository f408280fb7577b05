"""Calls a function as its site would. drivers.rs has the protocol.

A warm server imports this once, so what is cached here is paid for once.
"""

from __future__ import annotations

import functools
import importlib
import json
import os
import sys
from types import CodeType
from typing import Any

# Each is starred, and then imported. `builtins` is last, so that `pow` keeps its modulus.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools
functools operator io sys json builtins typing"""
RECURSION_LIMIT = 550_000
MOST_NODES = 2_000_000


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


@functools.lru_cache(maxsize=None)  # noqa: UP033
def prelude(kind: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "solution"}
    if kind == "none":
        return names
    modules = MODULES.split() + ["sortedcontainers"] * (kind == "with sortedcontainers")
    exec("\n".join(f"from {module} import *" for module in modules), names)  # noqa: S102
    names.update({module: importlib.import_module(module) for module in modules})
    return {**names, "TreeNode": TreeNode, "ListNode": ListNode}


@functools.lru_cache(maxsize=None)  # noqa: UP033
def compiled(file: str) -> CodeType:
    path = os.path.join(os.path.dirname(__file__), file)
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def argument(kind: str, value: Any, names: dict[str, Any]) -> Any:
    if kind and not isinstance(value, list):
        raise TypeError("the input does not fit the types of the function's parameters")
    if kind in ("trees", "lists"):
        return [argument(kind[:-1], item, names) for item in value]
    if not kind:
        return value
    node = names["TreeNode" if kind == "tree" else "ListNode"]
    nodes = [None if item is None else node(item) for item in value]
    later = iter(nodes[1:])
    for parent in nodes:
        if kind == "list" and parent is not None:
            parent.next = next(later, None)
        elif parent is not None:
            parent.left = next(later, None)
            parent.right = next(later, None)
    return nodes[0] if nodes else None


def plain(value: Any) -> Any:
    """What stands in JSON for a value that has no form of its own there."""
    if hasattr(value, "left"):
        nodes = [value]
        for node in nodes:
            if node is not None:
                nodes += (node.left, node.right)
            if len(nodes) > MOST_NODES:
                raise ValueError("the tree in the answer has a cycle")
        while nodes[-1] is None:
            nodes.pop()
        return [None if node is None else node.val for node in nodes]
    if hasattr(value, "next"):
        values: dict[int, Any] = {}
        while value is not None:
            if id(value) in values:
                raise ValueError("the linked list in the answer has a cycle")
            values[id(value)] = value.val
            value = value.next
        return list(values.values())
    return list(value) if hasattr(value, "__iter__") else float(value)


def result(kind: str, value: Any) -> Any:
    if kind == "void":
        return None
    if kind and isinstance(value, list):
        return [result(kind, item) for item in value]
    return [] if kind and value is None else value


def answer_of(names: dict[str, Any], owner: str, methods: dict[str, Any], answer: tuple[str, int]) -> Any:
    def arguments(method: str, values: list[Any]) -> list[Any]:
        kinds = methods[method][0]
        return [argument(kind, value, names) for kind, value in zip(kinds, values)] + values[len(kinds) :]

    lines = [json.loads(line) for line in sys.stdin.buffer.read().splitlines()]
    first = next(iter(methods))
    how, place = answer
    if how == "of each call":
        instance = names[owner](*arguments(first, lines[1][0]))
        results = [None]
        for method, values in zip(lines[0][1:], lines[1][1:]):
            value = result(methods[method][1], getattr(instance, method)(*arguments(method, values)))
            # A later call may change a list that this one has returned.
            results.append(json.loads(ENCODER.encode(value)) if isinstance(value, list) else value)
        return results
    given = arguments(first, lines)
    returned = (getattr(names[owner](), first) if owner else names[first])(*given)
    if how == "in place":
        return result(methods[first][0][place], given[place])
    if how == "counted" and isinstance(returned, int) and 0 <= returned <= len(given[place]):
        return given[place][:returned]
    return result(methods[first][1], returned)


def run(file: str, kind: str, owner: str, methods: dict[str, Any], answer: tuple[str, int]) -> None:
    names = {**prelude(kind), "__file__": compiled(file).co_filename}
    if kind != "none":
        sys.setrecursionlimit(RECURSION_LIMIT)
    answers, sys.stdout = sys.stdout, sys.stderr
    try:
        exec(compiled(file), names)  # noqa: S102
        answers.write(ENCODER.encode(answer_of(names, owner, methods, answer)) + "\n")
    except Exception as error:  # noqa: BLE001
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename == __file__:
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


ENCODER = json.JSONEncoder(separators=(",", ":"), default=plain, ensure_ascii=False)
