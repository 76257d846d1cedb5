grid = [[0] * 101] * 101
for _ in range(int(input())):
    x, y, d, g = map(int, input().split())
    way = [d]
    for _ in range(g):
        way += [(to + 1) % 4 for to in way[::-1]]
    grid[y][x] = 1
    for to in way:
        x += (1, 0, -1, 0)[to]
        y += (0, -1, 0, 1)[to]
        grid[y][x] = 1
print(sum(grid[y][x] & grid[y + 1][x] & grid[y][x + 1] & grid[y + 1][x + 1] for x in range(100) for y in range(100)))
