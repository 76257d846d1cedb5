// Looks the first turns up, and mirrors a later one about the fold before it.
#include <stdio.h>
char table[4096];
int is_minus(int turn) {
    int flips = 0;
    for (int bit = 28; bit >= 12; bit--) {
        int fold = 1 << bit;
        if (turn == fold)
            return flips % 2;
        if (turn > fold) {
            turn = 2 * fold - turn;
            flips++;
        }
    }
    return (table[turn] + flips) % 2;
}
char at(int position) {
    return position % 3 == 0 ? "+-"[is_minus(position / 3)] : ".FX.YF"[position % 6];
}
int main(void) {
    int c;
    for (int i = 1; i < 4096; i++)
        table[i] = i % 2 == 0 ? table[i / 2] : i % 4 == 3;
    scanf("%d", &c);
    for (int q = 0; q < c; q++) {
        int n, p, l;
        scanf("%d %d %d", &n, &p, &l);
        for (int i = 0; i < l; i++)
            putchar(at(p + i));
        putchar('\n');
    }
    return 0;
}
