"""Exits with 0 if the input is N, and then a line of N numbers from 1 to 100."""

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d*\n[1-9]\d*( [1-9]\d*)*\n", text)
count, *numbers = map(int, text.split())
assert len(numbers) == count <= 1000 and max(numbers) <= 100
