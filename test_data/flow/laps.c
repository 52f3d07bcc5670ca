#include "library.h"

/* Loops that have no plain test */
void open1(void) { int a[5], i = 0; do a[i] = 0; while (i++ < 5); keep(a); } /* index-out-of-range */
void open2(void) { int a[5], i = 0; do a[i] = 0; while (++i < 5); keep(a); }
void open3(void) { int a[4], i = 0; while (1) { a[i] = 0; if (++i > 4) break; } keep(a); } /* index-out-of-range */
void open4(void) { int a[4], i = 0; while (1) { a[i] = 0; if (++i > 3) break; } keep(a); }
void open5(void) { int a[4], i = 0; for (;;) { a[i++] = 0; if (unknown()) break; } keep(a); }
void open6(void) { int a[4], i = 4; while (i--) a[i - 1] = 0; keep(a); } /* index-out-of-range */
void open7(void) { int a[4], i = 4; while (i--) a[i] = 0; keep(a); }

/* One lap differs */
int lap1(void) { int s = 0; for (int i = -2; i < 3; i++) s += 9 / i; return s; } /* division-by-zero */
int lap2(void) { int s = 0; for (int i = -3; i < 4; i += 2) s += 9 / i; return s; }
int lap3(void) { int s = 0; for (int i = -2; i < 3; i++) if (i) s += 9 / i; return s; }
void lap4(int *p) { for (int i = 0; i < 3; i++) { if (i == 1) p = NULL; *p = i; } } /* null-dereference */
void lap5(int *p) { for (int i = 0; i < 3; i++) { *p = i; if (i == 2) free(p); } }
void lap6(int *p) { for (int i = 0; i < 3; i++) { *p = i; if (i == 1) free(p); } } /* use-after-free */

/* What a loop leaves */
int fill1(void) { int a[5]; for (int i = 0; i < 4; i++) a[i] = 0; return a[4]; } /* unset-variable */
int fill2(void) { int a[5]; for (int i = 0; i < 5; i++) a[i] = 0; return a[4]; }
int fill3(void) { int a[3]; for (int i = 0; i < 3; i++) a[i] = i; return 6 / a[0]; } /* division-by-zero */
void fill4(void) { char *rows[3]; for (int i = 0; i < 3; i++) rows[i] = malloc(4); } /* leak */
void fill5(void) { char *rows[3]; for (int i = 0; i < 3; i++) rows[i] = malloc(4); for (int i = 0; i < 3; i++) free(rows[i]); }
void fill6(void) { char *rows[3]; for (int i = 0; i < 3; i++) rows[i] = malloc(4); for (int i = 1; i < 3; i++) free(rows[i]); } /* leak */
void fill7(void) { char *rows[40]; for (int i = 0; i < 40; i++) rows[i] = malloc(4); for (int i = 0; i < 40; i++) free(rows[i]); }
void fill8(int n) { char *rows[3]; for (int i = 0; i < 3; i++) rows[i] = malloc(4); while (n--) free(rows[n]); }
int fill9(void) { int a[4] = {0}, i; for (i = 0; i < 4; i++) a[i]++; return a[i]; } /* index-out-of-range */

/* A guard on two counters */
void sum1(void) { int a[8]; for (int i = 0; i < 8; i++) for (int j = 0; j < 8; j++) if (i + j < 7) a[j + 1] = 1; keep(a); }
void sum2(void) { int a[80]; for (int i = 0; i < 80; i++) for (int j = 0; j < 80; j++) { if (i + j >= 79) break; a[j + 1] = 1; } keep(a); }
void sum3(void) { int a[3]; for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) if (i + j < 3) a[j + 1] = 1; keep(a); } /* index-out-of-range */

/* Any number of rows */
#define MATRIX int **m = malloc(n * sizeof *m), i; if (!m) return;
void rows1(int n) { MATRIX for (i = 0; i < n; i++) m[i] = malloc(8); free(m); } /* leak */
void rows2(int n) { MATRIX for (i = 0; i < n; i++) { m[i] = malloc(8); if (!m[i]) exit(1); m[i][0] = i; } use(m[0][0]); free(m); } /* leak */
void rows3(int n) { MATRIX for (i = 0; i < n; i++) m[i] = malloc(8); for (i = 0; i < n; i++) free(m[i]); free(m); }
void rows4(int n) { MATRIX for (i = 0; i < n; i++) { m[i] = malloc(8); keep(m[i]); } free(m); }
void rows5(int n) { MATRIX for (i = 0; i < n; i++) { int *row = malloc(8); m[i] = row; keep(row); } free(m); }
void rows6(int n) { MATRIX for (i = 0; i < n; i++) m[i] = malloc(8); keep(m); free(m); }
void rows7(int n) { MATRIX for (i = 0; i < n; i++) keep(m[i] = malloc(8)); free(m); }
void rows8(int n) { MATRIX for (i = 0; i < n; i++) { m[i] = malloc(8); if (!m[i]) { while (i--) free(m[i]); free(m); return; } } keep(m); }
void rows9(int n) { MATRIX for (i = 0; i < n; i++) m[i] = malloc(8); for (int **p = m; p < m + n; p++) free(*p); free(m); }
void rows10(int n) { MATRIX for (i = 0; i < n; i++) m[i] = malloc(8); for (i = 0; i < n; i++) free(&m[i][0]); free(m); }
void rows11(int n) { char *m[99]; for (int i = 0; i < n; i++) m[i] = malloc(8); } /* leak */

/* A condition that reads memory */
int total;
int stuck1(const char *s) { int i = 0, n = 0; while (s[i] != 0) n++; return n; } /* endless-loop */
int stuck2(const char *s) { int n = 0; while (s[n] != 0) n++; return n; }
void stuck3(const char *s) { while (*s) printf("%c", *s); } /* endless-loop */
void stuck4(const char *s) { while (*s) use(*s); }
int stuck5(struct node *p) { int n = 0; while (p->next) n++; return n; } /* endless-loop */
void stuck6(struct node *p) { while (p->next) p->next = p->next->next; }
void stuck7(volatile int *flag) { while (*flag) { } }
void stuck8(int *p) { while (*p) total--; }
void stuck9(int *p) { int a[1] = {1}; p = a; while (*p) a[0]--; }
void stuck10(char *s) { while (s[0] != 'q') scanf("%c", s); }
int stuck11(const char *s) { size_t i = 0; int n = 0; while (i < strlen(s)) n++; return n; } /* endless-loop */
void stuck12(struct pair p) { while (p.first) { while (unknown()) p.first--; } }
void stuck13(struct pair p, struct pair q) { while (p.first) p = q; }
void stuck14(volatile struct pair *p) { while (p->first) { } }
struct stream { int flags; };
#define at_end(f) ((f)->flags & 1)
void stuck15(FILE *f) { while (!at_end(f)) fgetc(f); }
