"""Prints an amount, and some kinds of coin to pay it with."""

import random
import sys

random.seed(int(sys.argv[1]))
coins = [1, *sorted(random.sample(range(2, 15), random.randint(1, 4)))]
print(random.randint(1, 40), len(coins))
print(*coins)
