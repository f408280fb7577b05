"""The length of the longest run of numbers in which each is above the one before."""

from itertools import pairwise

input()
longest = run = 1
for before, number in pairwise(map(int, input().split())):
    run = run + 1 if number > before else 1
    longest = max(longest, run)
print(longest)
