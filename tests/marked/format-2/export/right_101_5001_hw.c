#include <stdio.h>
int dx[4] = {1, 0, -1, 0}, dy[4] = {0, -1, 0, 1};
int way[1024];
char on[101][101];
int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    for (int c = 0; c < n; c++) {
        int x, y, d, g, size = 1;
        scanf("%d %d %d %d", &x, &y, &d, &g);
        way[0] = d;
        for (int k = 0; k < g; k++) {
            for (int i = 0; i < size; i++)
                way[size + i] = (way[size - 1 - i] + 1) % 4;
            size = size * 2;
        }
        on[y][x] = 1;
        for (int i = 0; i < size; i++) {
            x += dx[way[i]];
            y += dy[way[i]];
            on[y][x] = 1;
        }
    }
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            if (on[y][x] && on[y + 1][x] && on[y][x + 1] && on[y + 1][x + 1])
                total++;
    printf("%d\n", total);
    return 0;
}
