"""The fewest coins that pay the amount, by a table. It has one bug."""

amount, _ = map(int, input().split())
coins = [int(word) for word in input().split()]
fewest = [0] + [amount] * amount
for total in range(1, amount + 1):
    for coin in coins:
        if coin < total:
            fewest[total] = min(fewest[total], fewest[total - coin] + 1)
print(fewest[amount])
