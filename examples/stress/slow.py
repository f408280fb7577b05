"""The fewest coins that pay the amount, by trying every last coin."""

amount, _ = map(int, input().split())
coins = [int(coin) for coin in input().split()]
fewest = [0]
for total in range(1, amount + 1):
    fewest.append(1 + min(fewest[total - coin] for coin in coins if coin <= total))
print(fewest[amount])
