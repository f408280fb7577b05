low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (low, middle - 1) if input() == "yes" else (middle + 1, high)
print("!", low, flush=True)
