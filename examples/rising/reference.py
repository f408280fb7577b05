"""The length of the longest run of numbers in which each is above the one before."""

count = int(input())
numbers = [int(number) for number in input().split()]
longest = run = 1
for at in range(1, count):
    run = run + 1 if numbers[at] > numbers[at - 1] else 1
    longest = max(longest, run)
print(longest)
