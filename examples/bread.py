"""A solution of bread that passes the sample, and is wrong. Can you see why?"""

from collections import deque

Cell = tuple[int, int]


def neighbours(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def nearest(options: list[Cell], store: Cell, unblocked: set[Cell]) -> Cell:
    distance = {store: 0}
    queue = deque([store])
    while queue:
        cell = queue.popleft()
        for other in neighbours(cell):
            if other in unblocked and other not in distance:
                distance[other] = distance[cell] + 1
                queue.append(other)
    return min((distance[cell], cell) for cell in options if cell in distance)[1]


def main() -> None:
    size, people = map(int, input().split())
    rows = [input().split() for _ in range(size)]
    lines = [input().split() for _ in range(people)]
    stores = [(int(row) - 1, int(column) - 1) for row, column in lines]
    unblocked = {(row, column) for row in range(size) for column in range(size)}
    camps = [(row, column) for row, column in unblocked if rows[row][column] == "1"]

    places: list[Cell] = []
    minute = 0
    while places != stores:
        minute += 1
        for person, place in enumerate(places):
            store = stores[person]
            if place != store:
                places[person] = nearest(neighbours(place), store, unblocked)
                if places[person] == store:
                    unblocked.remove(store)
        if minute <= people:
            places.append(nearest(camps, stores[minute - 1], unblocked))
            unblocked.remove(places[-1])
    print(minute)


if __name__ == "__main__":
    main()
