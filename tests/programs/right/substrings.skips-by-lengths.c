#include <stdio.h>
long long length[51];
char at(const char *word, int depth, long long skip) {
    for (int i = 0; word[i] != 0; i++) {
        int grows = depth > 0 && (word[i] == 'X' || word[i] == 'Y');
        long long size = grows ? length[depth] : 1;
        if (skip < size)
            return grows ? at(word[i] == 'X' ? "X+YF" : "FX-Y", depth - 1, skip) : word[i];
        skip -= size;
    }
    return '?';
}
int main(void) {
    int c;
    length[0] = 1;
    for (int i = 1; i <= 50; i++)
        length[i] = length[i - 1] * 2 + 2;
    scanf("%d", &c);
    for (int q = 0; q < c; q++) {
        int n, p, l;
        scanf("%d %d %d", &n, &p, &l);
        for (int i = 0; i < l; i++)
            putchar(at("FX", n, p - 1 + i));
        putchar('\n');
    }
    return 0;
}
