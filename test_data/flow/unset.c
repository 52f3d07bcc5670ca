#include "library.h"
int never(void) { int x; return x; } /* unset-variable */
int later(void) { int x; use(x); x = 1; return x; } /* unset-variable */
int sum(int n) { int s; for (int i = 0; i < n; i++) s += i; return s; } /* unset-variable */
int one_arm(int c) { int x; if (c) x = 1; return x; } /* unset-variable */
int chain(int c) { int x; if (c > 9) x = 1; else if (c > 5) x = 2; return x; } /* unset-variable */
int both(int a, int b) { int x; if (a && b) x = 1; return x; } /* unset-variable */
int in_default(int c) { int x; switch (c) { case 1: x = 1; break; default: break; } return x; } /* unset-variable */
int by_goto(int c) { int x; if (c) goto out; x = 1; out: return x; } /* unset-variable */
int wrong_flag(int c) { int x, ok = 0; if (c) { x = 1; ok = 1; } if (!ok) return x; return 0; } /* unset-variable */
int alias(void) { int x, *p = &x; return *p; } /* unset-variable */
int alias_twice(void) { int x, *p = &x, **q = &p; return **q; } /* unset-variable */
int member(void) { struct pair p; p.first = 1; return p.second; } /* unset-variable */
int element(void) { int a[3]; a[0] = 1; return a[1]; } /* unset-variable */
int any_element(int i) { int a[3]; return a[i]; } /* unset-variable */
int nested(void) { int m[2][2]; m[0][1] = 1; return m[1][0]; } /* unset-variable */
int heap(void) { int *p = malloc(8), x; if (!p) return 0; x = p[1]; free(p); return x; } /* unset-variable */
void text(void) { char s[8]; puts(s); } /* unset-variable */
void appended(void) { char s[8]; strcat(s, "a"); } /* unset-variable */
void pointer(void) { int *p; *p = 1; } /* unset-variable */
double real(void) { double d; return d * 2; } /* unset-variable */
struct pair whole(void) { struct pair p; return p; } /* unset-variable */
int head(const int *a) { return a[0]; }
int in_helper(void) { int a[2]; return head(a); } /* unset-variable */
void again(int n) { while (n--) { int x; if (n == 3) x = 1; use(x); } } /* unset-variable */

int all_arms(int c) { int x; if (c) x = 1; else x = 2; return x; }
int same_test(int c) { int x; if (c) x = 1; use(0); return c ? x : 0; }
int same_mask(int f) { int x; if (f & 4) x = 1; use(0); if (f & 4) return x; return 0; }
int same_order(int a, int b) { int x; if (a < b) x = 1; if (b > a) return x; return 0; }
int opposite(int a, int b) { int x; if (a < b) x = 1; if (a >= b) x = 2; return x; }
int flag(void) { int x, ok = 0; if (unknown()) { x = 1; ok = 1; } return ok ? x : 0; }
int hidden_link(int c) { int x; if (c) x = 1; if (unknown()) return x; return 0; }
int passed(void) { int x; keep(&x); return x; }
int scanned(void) { int x; if (scanf("%d", &x) != 1) return 0; return x; }
int stops(int c) { int x; if (c) x = 1; else exit(1); return x; }
int may_stop(int c) { int x; if (c) x = 1; else fatal(); return x; }
void die(void) { puts("no"); exit(1); }
int dies(int c) { int x; if (c) x = 1; else { die(); c++; } return x; }
int loop_runs(void) { int x; for (int i = 0; i < 3; i++) x = i; return x; }
int loop_may_run(int n) { int x; for (int i = 0; i < n; i++) x = i; return x; }
void previous(int n) { int last; for (int i = 0; i < n; i++) { if (i > 0) use(last); last = i; } }
int filled(void) { int a[4]; for (int i = 0; i < 4; i++) a[i] = i; return a[2]; }
int running(void) { int a[4]; for (int i = 0; i < 4; i++) a[i] = i ? a[i - 1] : 1; return a[3]; }
int cleared(void) { struct pair p; memset(&p, 0, sizeof p); return p.first; }
int overlaid(void) { union { int i; char c; } u; u.i = 1; return u.c; }
int punned(void) { int x; *(char *)&x = 1; return x; }
int measured(void) { int x; (void)x; return sizeof x; }
int assembled(void) { int x; __asm__("" : "=r"(x)); return x; }
void skipped(void) { int i; for (; 0;) use(i); }
int lasting(void) { static int x; return x; }
enum way { LEFT, RIGHT };
int covered(enum way w) { int x; switch (w) { case LEFT: x = 1; break; case RIGHT: x = 2; } return x; }

/* A jump past a declaration */
int jump1(void) { if (unknown()) goto out; char *p = malloc(1); unknown(); out: free(p); return 0; } /* unset-variable */
int jump2(void) { char *p = NULL; if (unknown()) goto out; p = malloc(1); out: free(p); return 0; }
int jump3(int c) { switch (c) { int y = 1; case 1: return y; } return 0; } /* unset-variable */
int jump4(int c) { switch (c) { case 0:; int y = 1; return y; case 1: y = 2; return y; } return 0; }
int jump5(int c) { if (c) goto out; int y = unknown(); use(y); out: return c ? 0 : y; }
int jump6(void) { int y = 1; again: if (unknown()) goto again; return y; }

/* Fractions */
int grade1(float m) { int g; if (m >= 50) g = 1; else if (m < 50) g = 0; return g; }
int grade2(double m) { int g; if (m >= 9) g = 2; else if (m >= 5 && m < 9) g = 1; else if (5 > m) g = 0; return g; }
int grade3(float m, float n) { int g; if (m >= 50) g = 1; else if (n < 50) g = 0; return g; } /* unset-variable */
int grade4(float m) { int g; if (m >= 50) g = 1; return g; } /* unset-variable */

/* The end of a function */
int end1(int x) { if (x < 0) return 0; else if (x >= 0) return 1; }
int end2(int x) { if (x < 0) return 0; else if (x > 0) return 1; } /* missing-return */
int end3(unsigned x) { switch (x & 1) { case 0: return 1; case 1: return 2; } }
int end4(unsigned x) { switch (x & 3) { case 0: return 1; case 1: return 2; } } /* missing-return */
int end5(unsigned a, int b) { if (a % 2 == 0) return 1; if (a % 2 == 1) { if (b) return 2; } } /* missing-return */
int end6(int a, int b) { if (a) use(a); if (b) return 2; } /* missing-return */
int end7(int a) { int k = 0; again: if (k < 5) { if (k == 0 && unknown()) { k = 1; goto again; } if (a) { k = 7; goto again; } return 1; } } /* missing-return */
