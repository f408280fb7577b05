"""The longest rising run. It is wrong: it lets a run go on through equal numbers."""

input()
numbers = [int(number) for number in input().split()]
starts = [at for at in range(len(numbers)) if at == 0 or numbers[at] < numbers[at - 1]]
print(max(end - start for start, end in zip(starts, [*starts[1:], len(numbers)])))
