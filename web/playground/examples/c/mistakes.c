/* This compiles, but each function has one mistake. */
#include <stdio.h>
#include <stdlib.h>

int ask(void) {
    int n = 0;
    scanf("%d", n);
    return n;
}

int first(int count) {
    int *items = calloc(count, sizeof *items);
    if (items == NULL)
        return 0;
    free(items);
    return items[0];
}
