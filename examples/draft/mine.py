"""The best total of k days in a row, by a sliding window. It has one bug."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
total = sum(a[:k])
best = total
for day in range(k, n - 1):
    total += a[day] - a[day - k]
    best = max(best, total)
print(best)
