#include "library.h"
int table[5];
void constant(void) { char a[5]; a[5] = 1; } /* index-out-of-range */
void negative(void) { int a[5]; a[-1] = 1; } /* index-out-of-range */
void global(void) { table[5] = 1; } /* index-out-of-range */
void variable(void) { int a[5], i = 5; a[i] = 1; } /* index-out-of-range */
void computed(void) { int a[5], i = 2; a[2 * i + 1] = 1; } /* index-out-of-range */
void copied(void) { int a[5], i = 5, j = i, k = j; a[k] = 1; } /* index-out-of-range */
void from_element(void) { int a[5], at[3] = {3, 4, 5}; a[at[2]] = 1; } /* index-out-of-range */
void from_member(void) { int a[5]; struct pair p = {1, 5}; a[p.second] = 1; } /* index-out-of-range */
void row(void) { int m[5][6]; m[5][0] = 1; } /* index-out-of-range */
void column(void) { int m[5][6][7]; m[4][5][7] = 1; } /* index-out-of-range */
void of_member(struct node *n) { n->cells[4] = 1; } /* index-out-of-range */
void of_records(void) { struct pair a[5]; a[5].first = 1; } /* index-out-of-range */
void pointer(void) { int a[5], *p = a; *(p + 5) = 1; } /* index-out-of-range */
void pointers(void) { int a[5], *p = a, *q = p; q[5] = 1; } /* index-out-of-range */
void before(void) { int a[5], *p = &a[1]; p[-2] = 1; } /* index-out-of-range */
void through_array(void) { int a[5], b[5], *both[2] = {a, b}; both[1][5] = 1; } /* index-out-of-range */
void scalar(void) { int x, *p = &x; p[1] = 1; } /* index-out-of-range */
void wider(void) { char a[10]; ((int *)a)[2] = 1; } /* index-out-of-range */
int *outside(void) { return table + 6; } /* index-out-of-range */
void up(void) { int a[5]; for (int i = 0; i <= 5; i++) a[i] = 1; } /* index-out-of-range */
void far(void) { int a[5]; for (int i = 0; i < 50; i++) a[i] = 1; } /* index-out-of-range */
void down(void) { int a[5]; for (int i = 4; i >= -1; i--) a[i] = 1; } /* index-out-of-range */
void from_end(void) { int a[5]; for (int i = 5; i > 0; i--) a[i] = 1; } /* index-out-of-range */
void unequal(void) { int a[5]; for (unsigned i = 0; i != 6; i++) a[i] = 1; } /* index-out-of-range */
void in_while(void) { int a[5], i = 0; while (i < 6) { a[i] = 1; i++; } } /* index-out-of-range */
void in_do(void) { int a[5], i = 0; do { a[i] = 1; i++; } while (i < 6); } /* index-out-of-range */
void neighbour(void) { for (int i = 0; i < 5; i++) table[i] = table[i + 1]; } /* index-out-of-range */
void earlier(void) { for (int i = 0; i < 5; i++) table[i] = table[i - 1]; } /* index-out-of-range */
int search(int x) { for (int i = 0; i <= 5; i++) if (table[i] == x) return i; return -1; } /* index-out-of-range */
void inner(void) { int m[3][4]; for (int i = 0; i < 3; i++) for (int j = 0; j < 5; j++) m[i][j] = 0; } /* index-out-of-range */
void flat(void) { int a[11]; for (int i = 0; i < 3; i++) for (int j = 0; j < 4; j++) a[i * 4 + j] = 0; } /* index-out-of-range */
void walked(void) { int a[5], *p = a; for (int i = 0; i <= 5; i++) { *p = 1; p++; } } /* index-out-of-range */
void to_end(void) { int a[5]; for (int *p = a; p <= a + 5; p++) *p = 1; } /* index-out-of-range */
void after_loop(void) { int i; for (i = 0; i < 5; i++) use(i); table[i] = 1; } /* index-out-of-range */
void tested(int i) { if (i < 0 || i > 5) return; table[i] = 1; } /* index-out-of-range */
void tested_wrongly(int i) { if (i >= 5) table[i] = 1; } /* index-out-of-range */
void not_found(int c) { int at = -1; if (c) at = 2; table[at] = 1; } /* index-out-of-range */
void by_chance(void) { table[rand() % 6] = 1; } /* index-out-of-range */
void heap(void) { int *p = calloc(5, sizeof *p); if (p) { p[5] = 1; free(p); } } /* index-out-of-range */
void heap_loop(void) { char *p = malloc(5); if (p) { for (int i = 0; i <= 5; i++) p[i] = 1; free(p); } } /* index-out-of-range */
void sized(int n) { int *p = malloc(n * sizeof *p); if (p) { p[n] = 1; free(p); } } /* index-out-of-range */
void sized_loop(int n) { int *p = calloc(n, 4); if (p) { for (int i = 0; i <= n; i++) p[i] = 1; free(p); } } /* index-out-of-range */
void varying(int n) { int a[n]; for (int i = n; i >= 0; i--) a[i] = 1; } /* index-out-of-range */
void rows(void) { int *m[30]; for (int i = 0; i < 30; i++) m[i] = malloc(16); m[1][4] = 0; keep(m); } /* index-out-of-range */
int five(void) { return 5; }
void from_helper(void) { table[five()] = 1; } /* index-out-of-range */
void set(int i) { table[i] = 1; }
void to_helper(void) { set(5); } /* index-out-of-range */
void sixth(int *a) { a[5] = 1; }
void array_to_helper(void) { int a[5]; sixth(a); } /* buffer-overflow */
void fill(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }
void count_to_helper(void) { int a[5]; fill(a, 6); } /* buffer-overflow */
void literal(void) { char s[4]; strcpy(s, "four"); } /* buffer-overflow */
void joined(void) { char s[6] = "abc"; strcat(s, "def"); } /* buffer-overflow */
void no_zero(const char *t) { char *s = malloc(strlen(t)); if (s) strcpy(s, t); keep(s); } /* buffer-overflow */
void set_too_much(void) { int a[4]; memset(a, 0, 20); } /* buffer-overflow */
void read_too_much(char *to) { char a[4] = "abc"; memcpy(to, a, 8); } /* buffer-overflow */
void line(FILE *f) { char s[8]; fgets(s, 80, f); } /* buffer-overflow */
void printed(int n) { char s[6]; sprintf(s, "line %d", n); } /* buffer-overflow */
void small(void) { struct node *n = malloc(4); if (n) n->key = 1; keep(n); } /* buffer-overflow */

void last(void) { int a[5]; a[4] = 1; keep(&a[5]); keep(a + 5); }
void whole(void) { for (int i = 0; i < 5; i++) table[i] = 1; for (int i = 4; i >= 0; i--) table[i] = 1; }
void by_two(void) { for (int i = 0; i < 6; i += 2) table[i] = 1; }
void guarded(void) { for (int i = 0; i < 5; i++) if (i + 1 < 5) table[i + 1] = 1; }
void guarded_below(int c) { for (int i = 0; i < 5; i++) { if (c) table[i - 1] = 1; c = 1; } }
void by_parity(void) { for (int i = 0; i < 5; i++) if (i % 2) table[i + 1] = 1; }
void by_count(int n) { for (int i = 0; i <= 5; i++) if (i < n) table[i] = 1; }
void stops(void) { for (int i = 0; i < 50; i++) { if (unknown()) break; table[i] = 1; } }
void mirrored(void) { for (int i = 0, j = 4; i < 5; i++, j--) table[i + j] = 1; }
void triangle(void) { for (int i = 0; i < 5; i++) for (int j = 0; j < 4 - i; j++) table[i + j + 1] = 1; }
void found(void) { int i; for (i = 0; i < 5; i++) if (unknown()) break; table[i] = 1; }
void flattened(void) { int m[2][3], *p = &m[0][0]; p[5] = 1; }
void spanning(struct pair *p) { memset(&p->first, 0, 8); }
struct packet { int size; char data[1]; };
void hack(struct packet *p) { p->data[9] = 1; }
void room_for_zero(const char *t) { char *s = malloc(strlen(t) + 1); if (s) strcpy(s, t); keep(s); }
void sized_well(int n) { int *p = calloc(n, 4); if (p) { for (int i = 0; i < n; i++) p[i] = 1; free(p); } }
void enough(void) { int a[6]; sixth(a); fill(a, 6); set(4); }
void changed(void) { int i = 5; keep(&i); table[i] = 1; }

void unterminated(void) { char s[4] = "text"; puts(s); } /* buffer-overflow */
void not_a_string(void) { char s[4] = "text"; keep(memcpy(malloc(4), s, 0)); }
void in_bytes(int n) { int *p = malloc(n); if (p) for (int i = 0; i < n; i++) p[i] = 0; free(p); } /* buffer-overflow */
void by_length(void) { char to[5], *s = "too long"; for (size_t i = 0; i < strlen(s); i++) to[i] = s[i]; keep(to); } /* index-out-of-range */
