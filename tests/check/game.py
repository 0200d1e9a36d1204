"""A student's game for the console, with a switch for each habit and fault of a class.

It shares no code with the program under test. A board is two sets of bits, row by row.
"""

SWITCHES = []

WIN, INFINITY = 10000, 1000000
RING = [0, 1, 2, 8, 14, 13, 12, 6]
CORNERS = [0, 3, 18, 21]
LINES = [
    sum(1 << 6 * (row + i * down) + column + i * right for i in range(5))
    for row in range(6)
    for column in range(6)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + 4 * down < 6 and 0 <= column + 4 * right < 6
    if "no-short-diagonals" not in SWITCHES or not down * right or column in (row, 5 - row)
]


def remembered(function):
    class Memory(dict):
        def __missing__(self, key):
            self[key] = function(key)
            return self[key]

    return Memory().__getitem__


@remembered
def has_five(stones):
    return any(stones & line == line for line in LINES)


@remembered
def worth(stones):
    return sum(bin(stones & line).count("1") ** 2 for line in LINES)


@remembered
def twisted(stones):
    """The stones after each twist, from 1L to 4R."""
    step = (1 if "45-degrees" in SWITCHES else 2) * (-1 if "reversed" in SWITCHES else 1)
    boards = []
    for corner in CORNERS:
        ring = [1 << corner + cell for cell in RING]
        for way in (-step, step):
            moved = sum(ring[(i + way) % 8] for i in range(8) if stones & ring[i])
            boards.append(stones & ~sum(ring) | moved)
    return boards


def children(own, other):
    for cell in range(36):
        if not (own | other) >> cell & 1:
            placed = own | 1 << cell
            if has_five(placed) and "twist-first" not in SWITCHES:
                yield (cell, 0), other, placed
                continue
            for twist, (theirs, ours) in enumerate(zip(twisted(other), twisted(placed))):
                yield (cell, twist), theirs, ours


def result(own, other, depth):
    win = WIN if "flat-wins" in SWITCHES else WIN + depth
    if has_five(own) and has_five(other):
        return -win if "double-wins" in SWITCHES else 0
    if has_five(own):
        return 0 if "own-five-only" in SWITCHES else win
    if has_five(other):
        return worth(own) - worth(other) - 22 if "cheap-wins" in SWITCHES else -win
    return 0 if own | other == (1 << 36) - 1 else None


class AI:
    def __init__(self, prune):
        self.prune = prune and "no-pruning" not in SWITCHES
        self.visited = self.expanded = 0

    def choose(self, position, depth):
        depth = max(1, depth + ("deep" in SWITCHES) - ("shallow" in SWITCHES))
        score, (cell, twist) = self.search(position[0], position[1], 0, depth, -INFINITY, INFINITY)
        block, place = cell // 18 * 2 + cell % 6 // 3, cell // 6 % 3 * 3 + cell % 3
        with open("Output.txt", "w") as output:
            output.write("The AI has moved.\n")
        return "%d/%d %d%s" % (block + 1, place + 1, twist // 2 + 1, "LR"[twist % 2]), score

    def search(self, own, other, ply, depth, alpha, beta):
        self.visited += 1
        score = result(own, other, depth)
        if score is None and depth == 0:
            score = (worth(own) - worth(other)) * (-1 if "wrong-sign" in SWITCHES else 1)
        if score is not None:
            return score, None
        self.expanded += 1
        best = (-WIN if "resigns" in SWITCHES and ply == 0 else -INFINITY), None
        helps = "no-minimising" in SWITCHES and ply % 2
        for move, theirs, ours in children(own, other):
            low, high = (-alpha, -beta) if "unswapped" in SWITCHES else (-beta, -alpha)
            score = -self.search(theirs, ours, ply + 1, depth - 1, low, high)[0]
            if (best[1] is None or score < best[0]) if helps else score > best[0]:
                best = score, move
            alpha = max(alpha, best[0])
            if self.prune and alpha >= beta:
                break
        return best


def read(rows, side):
    cells = "".join(rows)
    own = sum(1 << i for i in range(36) if cells[i] == side)
    return own, sum(1 << i for i in range(36) if cells[i] not in (side, "."))


if __name__ == "__main__":
    print("Welcome to Pentago!")
    depth = int(input("How far shall I look ahead? "))
    print("I play %s." % AI(True).choose((0, 0), depth)[0])
