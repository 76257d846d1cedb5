"""A solution of the squares problem with a common mistake, to try `dragon test` on."""

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # Wrong: direction 1 is y - 1.

seen: set[tuple[int, int]] = set()
for _ in range(int(input())):
    x, y, direction, generation = map(int, input().split())
    headings = [direction]
    for _ in range(generation):
        headings += [(heading + 1) % 4 for heading in reversed(headings)]
    seen.add((x, y))
    for heading in headings:
        x, y = x + STEPS[heading][0], y + STEPS[heading][1]
        seen.add((x, y))
print(sum({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= seen for x, y in seen))
