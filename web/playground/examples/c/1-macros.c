/* The tab Macros shows what each call becomes. */
#include <stdio.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

struct reading {
    char station;
    int degrees;
};

int main(void) {
    struct reading readings[] = {{'a', 12}, {'b', 19}, {'c', 7}};
    int warmest = readings[0].degrees;
    for (size_t i = 1; i < LENGTH(readings); i++)
        warmest = LARGER(warmest, readings[i].degrees);
    printf("%d\n", warmest);
    return 0;
}
