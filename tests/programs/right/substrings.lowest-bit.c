#include <stdio.h>
char at(int index) {
    if (index % 3 != 2)
        return "FX.YF"[index % 6];
    int turn = index / 3 + 1;
    int lowest = turn & -turn;
    return (turn & (lowest << 1)) ? '-' : '+';
}
int main(void) {
    int c;
    scanf("%d", &c);
    for (int q = 0; q < c; q++) {
        int n, p, l;
        scanf("%d %d %d", &n, &p, &l);
        for (int i = 0; i < l; i++)
            putchar(at(p - 1 + i));
        putchar('\n');
    }
    return 0;
}
