#include <stdio.h>
unsigned long long rows[101][2];
void mark(int x, int y) {
    rows[y][x / 64] |= 1ULL << (x % 64);
}
int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    while (n > 0) {
        int x, y, d, g;
        scanf("%d %d %d %d", &x, &y, &d, &g);
        mark(x, y);
        for (int i = 0; i < (1 << g); i++) {
            int to = (d + __builtin_popcount(i ^ (i >> 1))) & 3;
            x += (to == 0) - (to == 2);
            y += (to == 3) - (to == 1);
            mark(x, y);
        }
        n--;
    }
    for (int y = 1; y <= 100; y++) {
        unsigned long long low = rows[y][0] & rows[y - 1][0];
        unsigned long long high = rows[y][1] & rows[y - 1][1];
        total += __builtin_popcountll(low & ((low >> 1) | (high << 63)));
        total += __builtin_popcountll(high & (high >> 1));
    }
    printf("%d\n", total);
    return 0;
}
