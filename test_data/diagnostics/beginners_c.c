/* --lang c */
struct point { int x; };

int commas(int n) {
    int sum = 0;
    for (int i = 0, i < n, i++) { sum += i; } /* error */
    return sum;
}

int untyped(int a, b) { /* error */
    return a + b;
}

int untagged(void) {
    point p = {1}; /* error */
    return p.x;
}

int python(int a) {
    if (a > 9) { return 1; }
    elif (a > 2) { return 2; } /* error */
    else { return 3; }
}

int keyword(void) {
    int default = 1; /* error */
    return default + 1;
}
