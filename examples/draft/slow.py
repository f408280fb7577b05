"""The best total of k days in a row, by adding up each run of days."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
print(max(sum(a[start : start + k]) for start in range(n - k + 1)))
