#!/usr/bin/env python3
"""Checks an input against a shape. Exit status 42 means valid, and 43 invalid."""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

Item = TypeVar("Item")

lines: list[str] = sys.stdin.buffer.read().decode(errors="replace").split("\n")
line_number: int = 0
tokens: list[str] = []


def require(holds: bool, rule: str) -> None:
    if not holds:
        print(f"line {line_number} breaks: {rule}", file=sys.stderr)
        sys.exit(43)


def ahead() -> list[str]:
    require(line_number + 1 < len(lines), "there are more lines")
    return lines[line_number].split(" ") if lines[line_number] else []


def start_line() -> None:
    global line_number
    tokens[:] = reversed(ahead())
    line_number += 1


def end_line() -> None:
    require(not tokens, "the line has no more values")


def finish() -> None:
    require(lines[line_number:] == [""], "the input ends here")
    sys.exit(42)


def token() -> str:
    require(bool(tokens), "the line has more values")
    return tokens.pop()


def number(decimals: int) -> int | Fraction:
    text = token()
    form = r"-?(0|[1-9][0-9]{0,39})" + (rf"\.[0-9]{{{decimals}}}" if decimals else "")
    require(bool(re.fullmatch(form, text)), "a number is written plainly")
    value = Fraction(text) if decimals else int(text)
    require(value != 0 or text[0] != "-", "zero has no sign")
    return value


def word(pattern: str) -> str:
    text = token()
    require(bool(text and re.fullmatch(pattern, text)), "a word matches its pattern")
    return text


def rest_of_line(pattern: str) -> str:
    text = " ".join(reversed(tokens))
    tokens.clear()
    is_trimmed = text != "" and text == text.strip(" ")
    require(is_trimmed and bool(re.fullmatch(pattern, text)), "a text matches its pattern")
    return text


def group(between: str, parts: list[str]) -> str:
    return f"(?:{between.join(parts)})"


def repeated(part: str, least: int, most: int | None) -> str:
    require(most is None or least <= most, "a word has a length")
    return f"(?:{part}){{{max(least, 0)},{'' if most is None else max(most, 0)}}}"


def rounds(count: int) -> range:
    require(count >= 0, "a count is not negative")
    return range(1, count + 1)


def until(closing: str) -> Iterator[int]:
    place = 0
    while " ".join(ahead()) != closing if closing else line_number + 1 < len(lines):
        place += 1
        yield place
    if closing:
        start_line()


def choose(forms: list[tuple[list[str | None], int]]) -> int:
    found = ahead()
    padded = found + [""] * max(length for _, length in forms)
    fitting = [
        place
        for place, (words, _) in enumerate(forms)
        if all(wanted in (None, padded[at]) for at, wanted in enumerate(words))
    ]
    require(bool(fitting), "the line is one of the kinds")
    return min(fitting, key=lambda place: forms[place][1] != len(found))


def ratio(top: int | Fraction, bottom: int | Fraction) -> Fraction:
    return Fraction(top) / bottom if bottom else Fraction(0)


def remainder(top: int, bottom: int) -> int:
    return top % abs(bottom) if bottom else 0


def power(base: int, exponent: int) -> int:
    steps, result = max(exponent // 1, 0), 1
    for _ in range(min(steps, 256 + steps % 2)):
        result *= base
    return result


def letters(words: list[str], wanted: str) -> int:
    return sum(text.count(letter) for text in words for letter in set(wanted))


def at(items: Sequence[Item], place: int) -> Item:
    return items[place if place >= 0 else len(items)]


def row_of(items: list[Item], row: int, width: int) -> list[Item]:
    return items[row * width : (row + 1) * width] if row >= 0 else []


def holds(test: Callable[[], bool]) -> bool:
    """A rule says nothing about an element that is not there."""
    try:
        return test()
    except IndexError:
        return True


def indices(first: int, last: Callable[[], int]) -> range:
    try:
        return range(first, last() + 1)
    except IndexError:
        return range(0)


def is_alldifferent(*columns: list[int]) -> bool:
    return is_distinct([value for column in columns for value in column])


def is_falling(values: list[int]) -> bool:
    return is_sorted(values[::-1])


def is_balanced(words: list[str]) -> bool:
    closers = {"(": ")", "[": "]", "{": "}", "<": ">"}
    for text in words:
        due = []
        for letter in text:
            if letter in closers:
                due.append(closers[letter])
            elif letter in closers.values() and (not due or due.pop() != letter):
                return False
        if due:
            return False
    return True


def is_distinct(*columns: list[int]) -> bool:
    return len(set(zip(*columns))) == len(columns[0])


def is_sorted(values: list[int]) -> bool:
    return values == sorted(values)


def is_permutation(values: list[int], least: int, most: int) -> bool:
    return sorted(values) == list(range(least, most + 1))


def is_simple(starts: list[int], ends: list[int]) -> bool:
    edges = {frozenset(edge) for edge in zip(starts, ends)}
    return len(edges) == len(starts) and all(len(edge) == 2 for edge in edges)


def reached_from(first: int, starts: list[int], ends: list[int]) -> set[int]:
    near = defaultdict(list)
    for start, end in zip(starts, ends):
        near[start].append(end)
    reached, pending = {first}, [first]
    while pending:
        fresh = set(near[pending.pop()]) - reached
        reached |= fresh
        pending += fresh
    return reached


def is_reaches(starts: list[int], ends: list[int], first: int, last: int) -> bool:
    return last in reached_from(first, starts, ends)


def is_rooted(starts: list[int], ends: list[int], least: int, most: int, root: int) -> bool:
    return sum(least <= it <= most for it in reached_from(root, starts, ends)) >= most - least + 1


def is_connected(starts: list[int], ends: list[int], least: int, most: int) -> bool:
    return len(reached_from(least, starts + ends, ends + starts)) >= most - least + 1


def is_tree(starts: list[int], ends: list[int], least: int, most: int) -> bool:
    return len(starts) == max(most - least, 0) and is_connected(starts, ends, least, most)


def is_acyclic(starts: list[int], ends: list[int]) -> bool:
    targets, entering = defaultdict(list), Counter(ends)
    for start, end in zip(starts, ends):
        targets[start].append(end)
    free = list(set(starts) - set(ends))
    while free:
        for end in targets[free.pop()]:
            entering[end] -= 1
            if not entering[end]:
                free.append(end)
    return not any(entering.values())
