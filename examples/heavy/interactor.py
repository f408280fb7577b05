"""One of N coins is heavy. `? K` asks whether it is among the first K, and `! X` names it."""

import sys

with open(sys.argv[1]) as hidden:
    count, heavy = map(int, hidden.read().split())
print(count, flush=True)
for _ in range(8):
    match sys.stdin.readline().split():
        case ["?", first] if first.isdigit():
            print("yes" if heavy <= int(first) else "no", flush=True)
        case ["!", coin]:
            sys.exit(None if coin == str(heavy) else f"the heavy coin is {heavy}")
        case _:
            sys.exit("expected `? K` or `! X`")
sys.exit("more than seven questions")
