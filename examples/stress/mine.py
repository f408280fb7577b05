"""The fewest coins that pay the amount, by always taking the largest. It is wrong."""

amount, _ = map(int, input().split())
count = 0
for coin in sorted(map(int, input().split()), reverse=True):
    count += amount // coin
    amount %= coin
print(count)
