// Halves a turn's number until it is odd, and prints the last answer again for the same query.
#include <stdio.h>
char text[51];
int main(void) {
    int c, n, p, l;
    long long last = 0;
    scanf("%d", &c);
    while (c-- > 0) {
        scanf("%d %d %d", &n, &p, &l);
        long long key = p * 50LL + l;
        for (int i = 0; i < l && key != last; i++) {
            int k = p + i;
            if (k % 3 == 0) {
                k = k / 3;
                while (k % 2 == 0)
                    k = k / 2;
                text[i] = k % 4 == 1 ? '+' : '-';
            } else {
                text[i] = k % 6 == 2 ? 'X' : k % 6 == 4 ? 'Y' : 'F';
            }
        }
        text[l] = 0;
        last = key;
        puts(text);
    }
    return 0;
}
