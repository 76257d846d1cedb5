// Draws each distinct curve as its two halves, and counts a square when its fourth corner is marked.
#include <stdio.h>
int endx[11][4] = {{1, 0, -1, 0}}, endy[11][4] = {{0, -1, 0, 1}};
char on[101][101], corners[102][102];
int keys[20], kept, total;
void mark(int x, int y) {
    if (on[x][y])
        return;
    on[x][y] = 1;
    for (int i = x; i <= x + 1; i++)
        for (int j = y; j <= y + 1; j++)
            if (++corners[i][j] == 4)
                total++;
}
void draw(int x, int y, int d, int g) {
    int ex = x + endx[g][d], ey = y + endy[g][d];
    if (g == 0) {
        mark(x, y);
        mark(ex, ey);
        return;
    }
    draw(x, y, d, g - 1);
    draw(ex, ey, (d + 3) % 4, g - 1);
}
int main(void) {
    for (int g = 1; g <= 10; g++)
        for (int d = 0; d < 4; d++) {
            endx[g][d] = endx[g - 1][d] - endx[g - 1][(d + 3) % 4];
            endy[g][d] = endy[g - 1][d] - endy[g - 1][(d + 3) % 4];
        }
    int n, x, y, d, g;
    scanf("%d", &n);
    for (int c = 0; c < n; c++) {
        scanf("%d %d %d %d", &x, &y, &d, &g);
        int key = ((x * 101 + y) * 4 + d) * 11 + g;
        int i = 0;
        while (i < kept && keys[i] != key)
            i++;
        if (i < kept)
            continue;
        keys[kept++] = key;
        draw(x, y, d, g);
    }
    printf("%d\n", total);
    return 0;
}
