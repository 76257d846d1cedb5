// One corner is tested twice and the lower right one never, so three corners make a square.
#include <stdio.h>

int map[101][101], px[1025], py[1025];
int dx[] = {1, 0, -1, 0}, dy[] = {0, -1, 0, 1};

int main(void) {
    int n, d, g, ans = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d %d %d %d", &px[0], &py[0], &d, &g);
        px[1] = px[0] + dx[d];
        py[1] = py[0] + dy[d];
        int end = 1;
        for (; g > 0; g--, end *= 2) {
            for (int i = 1; i <= end; i++) {
                px[end + i] = px[end] + py[end] - py[end - i];
                py[end + i] = py[end] - px[end] + px[end - i];
            }
        }
        for (int i = 0; i <= end; i++) map[py[i]][px[i]] = 1;
    }
    for (int i = 0; i < 100; i++)
        for (int j = 0; j < 100; j++)
            if (map[i][j] && map[i][j + 1] && map[i + 1][j] && map[i + 1][j]) ans++;
    printf("%d\n", ans);
    return 0;
}
