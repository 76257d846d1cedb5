#include <stdio.h>

int N, ans;
int map[101][101], dir[1024];
int dx[] = {1, 0, -1, 0}, dy[] = {0, -1, 0, 1};

int main(void) {
    freopen("sample_input.txt", "r", stdin);
    scanf("%d", &N);
    for (int t = 0; t < N; t++) {
        int x, y, g;
        scanf("%d %d %d %d", &x, &y, &dir[0], &g);
        for (int len = 1; len < 1 << g; len *= 2)
            for (int i = 0; i < len; i++) dir[len + i] = (dir[len - 1 - i] + 1) % 4;
        map[y][x] = 1;
        for (int i = 0; i < 1 << g; i++) {
            x += dx[dir[i]];
            y += dy[dir[i]];
            map[y][x] = 1;
        }
    }
    for (int i = 0; i < 100; i++)
        for (int j = 0; j < 100; j++)
            if (map[i][j] && map[i + 1][j] && map[i][j + 1] && map[i + 1][j + 1]) ans++;
    printf("%d", ans);
    return 0;
}
