#include "library.h"
int divisor;
int variable(int n) { int d = 0; return n / d; } /* division-by-zero */
int compound(int n) { int d = 2; n %= d - 2; return n; } /* division-by-zero */
int tested(int n, int d) { if (d == 0) return n / d; return 0; } /* division-by-zero */
int one_path(int n, int c) { int d = 0; if (c) d = 2; return n / d; } /* division-by-zero */
int element(int n) { int d[3] = {2, 0, 1}; return n / d[1]; } /* division-by-zero */
int left_out(int n) { int d[3] = {2}; return n / d[2]; } /* division-by-zero */
int member(int n) { struct pair p; p.first = 0; return n / p.first; } /* division-by-zero */
int alias(int n) { int d = 1, *p = &d; *p = 0; return n / d; } /* division-by-zero */
int global(int n) { divisor = 0; return n / divisor; } /* division-by-zero */
void counted(int n) { for (int i = 0; i < 5; i++) use(n / i); } /* division-by-zero */
void counted_down(int n) { for (int i = 5; i >= 0; i--) use(n / i); } /* division-by-zero */
double real(double n) { double d = 0.0; return n / d; } /* division-by-zero */
int zero(void) { return 0; }
int from_helper(int n) { return n / zero(); } /* division-by-zero */
int share(int n, int d) { return n / d; }
int to_helper(void) { return share(1, 0); } /* division-by-zero */
void reset(void) { divisor = 0; }
int set_by_helper(int n) { reset(); return n / divisor; } /* division-by-zero */
int too_far(int n) { int by = 32; return n << by; } /* shift-count */
long backward(long n) { int by = -1; return n >> by; } /* shift-count */
void each_bit(unsigned n) { for (int i = 0; i <= 32; i++) use(n >> i); } /* shift-count */
int sum(void) { int most = 0x7fffffff; return most + 1; } /* overflow */
int step(void) { int most = 0x7fffffff; most++; return most; } /* overflow */
long long product(void) { int big = 100000; return big * big; } /* overflow */
long long least(void) { long long n = -0x7fffffffffffffff; return n - 2; } /* overflow */
int narrow(void) { int n = 300; char c = n; return c; } /* lost-value */
int byte(void) { signed char c = 127; c++; return c; } /* lost-value */
unsigned sign(void) { int n = -1; unsigned u = n; return u; } /* lost-value */
int field(void) { struct { int bits : 5; } s; s.bits = 40; return s.bits; } /* lost-value */
int compared(unsigned u) { int n = -1; return n < u; } /* sign-compare */
void either(int c) { if (c != 1 || c != 2) use(c); } /* constant-condition */
void neither(int c) { if (c == 1 && c == 2) use(c); } /* constant-condition */
void apart(int c) { if (c < 5 && c > 10) use(c); } /* constant-condition */
void implied(int c) { if (c < 5 && c < 10) use(c); } /* constant-condition */
void nested(int c) { if (c > 0) { if (c < 0) use(c); } } /* constant-condition */
void repeated(int c) { if (c == 1) use(1); else if (c == 1) use(2); } /* constant-condition */
void related(int a, int b) { if (a < b) { if (a > b) use(a); } } /* constant-condition */
void fixed(void) { int limit = 0; if (limit > 1) use(1); } /* constant-condition */
void no_lap(void) { for (int i = 5; i < 0; i++) use(i); } /* constant-condition */
void in_loop(void) { for (int i = 0; i < 5; i++) if (i > 7) use(i); } /* constant-condition */
void forgotten(int n) { int i = 0; while (i < n) use(i); } /* endless-loop */
void wrong_counter(int n) { for (int i = 0, j = 0; i < n; j++) use(j); } /* endless-loop */
void wrong_way(int n) { for (int i = 0; i < n; i--) use(i); } /* endless-loop */
int factorial(int n) { return n * factorial(n - 1); } /* endless-recursion */
int both_ways(int n) { if (n) return both_ways(n - 1); return both_ways(1) + 1; } /* endless-recursion */
int after_if(int x) { if (x) return 1; else return 2; x = 3; } /* unreachable-code */
void after_loop(void) { for (;;) use(1); use(2); } /* unreachable-code */
int no_result(int x) { while (x) { if (unknown()) return 1; x--; } } /* missing-return */

int guarded(int n, int d) { return d ? n / d : 0; }
int flagged(int n, int c) { int d = 0; if (c) d = 2; return c ? n / d : 0; }
int average(int n) { int count = 0; while (unknown()) count++; return n / count; }
void from_one(int n) { for (int i = 1; i < 5; i++) use(n / i); }
int maybe_set(int n) { divisor = 0; fatal(); return n / divisor; }
unsigned wraps(void) { unsigned most = -1; return most + 1; }
char pattern(void) { char c = 0xff; return c; }
#define VERBOSE 0
void configured(void) { int verbose = VERBOSE; if (verbose) use(1); if (VERBOSE) use(2); }
void other_build(void) {
    int fast = 0;
#ifdef FAST
    fast = 1;
#endif
    if (fast) use(1);
}
void last_arm(int c) { if (c < 0) use(1); else if (c >= 0) use(2); }
void may_wrap(int n) { if (n > 0) { n++; if (n < 0) use(n); } }
void breaks(int n) { while (n) if (unknown()) break; }
void polled(volatile int ready) { while (!ready) use(0); }
void shared(void) { while (divisor) fatal(); }
int ends(int n) { return n ? n * ends(n - 1) : 1; }
int habit(int x) { switch (x) { case 1: return 1; break; default: exit(1); return 0; } }
int endless(void) { while (1) use(1); }

int random1(void) { int a[5] = {0}; return a[rand() % 10]; } /* index-out-of-range */
int random2(void) { int a[5] = {0}; return a[rand() % 5] + 6 / (rand() % 6 + 1); }
int random3(void) { return 6 / (rand() % 6); } /* division-by-zero */
int ladder(int s) { if (s >= 90) return 1; else if (s >= 80 && s < 90) return 2; return 3; }
int first_decides(int s) { if (s < 90) if (s >= 80) if (s > 95) return 1; return 0; } /* constant-condition */
int parity(int n) { int r; if (n - n / 2 * 2 == 0) r = 1; if (n - n / 2 * 2 != 0) r = 0; return r; }
void flag(void) { int verbose = 0; if (verbose) use(1); }
int main(void) { int a = 10, b = 20; if (a > b) use(a); }
void steps_over(void) { for (int i = 0; i != 9; i += 2) use(i); } /* endless-loop */
void steps_onto(void) { for (int i = 0; i != 10; i += 2) use(i); }
#define IS_TRACING 0
void by_setting(int n) { if (n <= 0) { if (!IS_TRACING) return; } use(n); if (n <= 0) return; use(1); }
#define IS_ALLOWED(n) ((void)(n), 1)
int by_stub(int n) { if (n) return 1; if (!IS_ALLOWED(n)) return 0; if (n) return 2; return 3; }
