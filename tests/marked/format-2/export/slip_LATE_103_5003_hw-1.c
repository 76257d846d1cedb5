// The loop over the curves runs from 1 to n - 1, so the last curve is never drawn.
#include <stdio.h>

char a[101][101];
int dir[1024];
int dx[] = {1, 0, -1, 0}, dy[] = {0, -1, 0, 1};

int main(void) {
    int n, x, y, d, g, cnt = 0;
    for (int len = 1; len < 1024; len *= 2)
        for (int i = 0; i < len; i++) dir[len + i] = dir[len - 1 - i] + 1;
    scanf("%d", &n);
    for (int t = 1; t < n; t++) {
        scanf("%d %d %d %d", &x, &y, &d, &g);
        a[y][x] = 1;
        for (int i = 0; i < 1 << g; i++) {
            x += dx[(d + dir[i]) % 4];
            y += dy[(d + dir[i]) % 4];
            a[y][x] = 1;
        }
    }
    for (y = 1; y <= 100; y++)
        for (x = 1; x <= 100; x++) cnt += a[y][x] && a[y - 1][x] && a[y][x - 1] && a[y - 1][x - 1];
    printf("%d\n", cnt);
    return 0;
}
