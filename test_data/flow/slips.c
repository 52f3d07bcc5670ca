#include "library.h"
void say(int level, const char *, ...) __attribute__((format(printf, 2, 3)));
void wrong_type(double d) { printf("%5d", d); } /* format-mismatch */
void too_wide(size_t n) { printf("%d", n); } /* format-mismatch */
void no_text(char c) { printf("%s", c); } /* format-mismatch */
void too_few(int n) { printf("%d %d", n); } /* format-mismatch */
void too_many(int n) { printf("n", n); } /* format-mismatch */
void no_letter(void) { printf("100%"); } /* format-mismatch */
void with_address(int n) { printf("%d", &n); } /* format-mismatch */
void by_attribute(int n) { say(1, "%s", n); } /* format-mismatch */
void no_address(void) { int n; scanf("%d", n); } /* format-mismatch */
void too_narrow(void) { double d; scanf("%f", &d); } /* format-mismatch */
void unbounded(void) { char s[8]; scanf("%s", s); } /* buffer-overflow */
void one_too_wide(void) { char s[8]; scanf("%8[^,]", s); } /* buffer-overflow */
void as_format(char *s) { printf(s); } /* format-not-literal */
void assigned(int n) { if (n = unknown()) use(n); } /* assignment-as-condition */
void assigned_part(int n) { if (unknown() || (n = 0)) use(n); } /* assignment-as-condition */
void compared(int n) { n == 1; } /* no-effect */
void added(int n) { n + 1; } /* no-effect */
void stepped(int *p) { *p++; } /* no-effect */
void named(void) { fatal; } /* missing-call */
void tested(void) { if (!unknown) use(1); } /* missing-call */
void array(struct node *n) { if (n->cells) use(1); } /* constant-condition */
void ended(int n) { if (n); use(n); } /* empty-body */
void ended_loop(int n) {
    while (n--); /* empty-body */
        use(n);
}
void indented(int n) {
    if (n)
        use(1);
        use(2); /* misleading-indentation */
}
#define BOTH(n) use(n); use(n)
void in_macro(int n) {
    if (n) BOTH(n); /* misleading-indentation */
}
void dangling(int a, int b) {
    if (a)
        if (b) use(1);
    else /* dangling-else */
        use(2);
}
int masked(int n) { return n & 3 == 1; } /* precedence */
int shifted(int n) { return 1 << n - 1; } /* precedence */
int negated(int a, int b) { return !a == b; } /* precedence */
int chained(int n) { return 0 < n < 9; } /* precedence */
int chosen(int a, int b) { return a + (b > 0) ? 1 : 2; } /* precedence */
void read_all(int c) { while ((c = getchar() != EOF)) use(c); } /* precedence */
int same(char *s) { return s == "yes"; } /* string-comparison */
size_t of_parameter(int a[10]) { return sizeof a; } /* sizeof-pointer */
size_t count(int *p) { return sizeof p / sizeof *p; } /* sizeof-pointer */
void clear(struct pair *p) { memset(p, 0, sizeof p); } /* sizeof-pointer */
struct node *make(void) { return malloc(sizeof(struct node *)); } /* sizeof-pointer */
int itself(int i) { i = i++; return i; } /* unsequenced */
void arguments(int i) { printf("%d %d", i++, i); } /* unsequenced */
int never_negative(unsigned n) { return n < 0; } /* type-limits */
int too_large(unsigned char c) { return c == 300; } /* type-limits */
static int unused_function(int n) { return n ? unused_function(n - 1) : 0; } /* unused-static */
static int unused_count; /* unused-static */
typedef enum { RED, AMBER, GREEN } Light;
void lights(Light l) { switch (l) { case RED: use(1); } } /* missing-case */
void falls(int n) {
    switch (n) {
    case 1: use(1); case 2: /* fall-through */
        use(2);
    }
}
double mean(int sum, int n) { return sum / n; } /* integer-division */
double half(double d) { return 1 / 2 * d; } /* integer-division */

void right(size_t n, char *s, float f, long l) { printf("%zu %-*s %.2f %ld %c %p %%", n, 3, s, f, l, *s, s); }
void scanned(short *h, double *d) { char s[8]; scanf("%hd %*d %lf %7s", h, d, s); }
void bounded_source(void) { char s[8]; sscanf("a b", "%s", s); }
void meant(int n) { if ((n = unknown())) use(n); }
void effects(int n, volatile int *v) { (void)n; *v; n && unknown(); }
void waits(void) {
    while (unknown());
    use(1);
}
#define TRACE(n)
void traced(int n) { if (n) TRACE(n); }
void other_build(int n) {
    if (n)
        use(1);
#if 0
    else
#endif
        use(2);
}
int grouped(int a, int b) { return (a & 3) == 1 && a < b == b < 9 && (a < 1) & (b < 1) && !a == !b; }
char **pointers(void) { return malloc(2 * sizeof(char *)); }
int ordered(int i) { i = unknown() ? i + 1 : 0; use(i++); return i++ && i; }
int in_range(unsigned n) { return n >= 0 && n < 9; }
static int used_later(void);
int user(void) { return used_later(); }
static int used_later(void) { return 1; }
static inline int offered(void) { return 1; }
__attribute__((unused)) static int excused;
void defaulted(Light l) { switch (l) { case RED: use(1); break; default: break; } }
void marked(int n) {
    switch (n) {
    case 0:
    case 1: use(1); /* Falls through. */
    case 2: use(2); __attribute__((fallthrough));
    case 3: exit(1);
    case 4: use(4);
    default: break;
    }
}
double whole(int n) { return (double)n / 2 + 4 / 2; }

int answer1(int c) { return c == 'y' || 'Y'; } /* constant-condition */
int answer2(int n) { return n != 1 && n != 2 && 3; } /* constant-condition */
#define VERBOSE 1
int answer3(int n) { return n == 1 || VERBOSE; }
int answer4(int n) { return n == 1 ||
#ifdef OTHER
    n == 2;
#else
    0;
#endif
}
void copy_along(char *to, const char *from) { while (*to++ = *from++) {} }
#define TWICE(test) ((test) + (test))
int twice_said(unsigned u) { return TWICE(u >= 0); } /* type-limits */
void set_of_lines(int *line) { scanf("%[^\n]", line); } /* format-mismatch */

double cast_late(int a, int b) { return (double)(a / b); } /* integer-division */
double cast_early(int a, int b) { return (double)a / b; }
