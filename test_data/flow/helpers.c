#include "library.h"

int count, *shared, table[4];
char *text;

/* Results */
static int zero(void) { return 0; }
static int relay(void) { return zero(); }
static int less_five(int n) { return n - 5; }
static char *word(void) { return "word"; }
static int *find(int key) { if (key < 0) return NULL; return &count; }
static int scale(int mode) { switch (mode) { case 1: return 0; case 2: return 4; } return 1; }
int result1(void) { return 1 / relay(); } /* division-by-zero */
int result2(void) { return 1 / less_five(5); } /* division-by-zero */
int result3(void) { return 1 / less_five(6) + table[less_five(8)]; }
int result4(void) { return table[less_five(9)]; } /* index-out-of-range */
void result5(void) { word()[0] = 'W'; } /* literal-write */
void result6(void) { *find(-1) = 0; } /* null-dereference */
void result7(int key) { *find(1) = *find(key); }
int result8(void) { int mode = 1; return 8 / scale(mode); } /* division-by-zero */
int result9(int mode) { return 8 / scale(2) + 8 / scale(3) + 8 / scale(mode); }
int result10(void) { int (*f)(void) = zero; return 1 / f(); } /* division-by-zero */
int result11(int n) { int (*f)(void) = zero; if (n) f = unknown; return 1 / (*f)(); }

/* What a parameter points to */
static void clear(int *n) { *n = 0; }
static void clear_if(int *n) { if (unknown()) *n = 0; }
static void make(int **p) { *p = malloc(2 * sizeof **p); if (!*p) exit(1); }
static int try_make(int **p) { *p = malloc(sizeof **p); return *p ? 0 : -1; }
static void make_known(int **p) { *p = malloc(sizeof **p); shared = *p; }
static void drop(int **p) { free(*p); *p = NULL; }
static int *blank(void) { int *p = malloc(sizeof *p); if (!p) exit(1); return p; }
int out1(void) { int n; clear(&n); return 1 / n; } /* division-by-zero */
int out2(void) { int n = 1; clear_if(&n); return 1 / n; }
int out3(void) { struct pair p = {1, 1}; clear(&p.second); return 1 / p.second; } /* division-by-zero */
void out4(void) { int *p; make(&p); p[0] = 0; } /* leak */
void out5(void) { int *p; make(&p); p[2] = 0; free(p); } /* index-out-of-range */
void out6(void) { int *p; if (try_make(&p)) return; *p = 0; free(p); }
void out7(void) { int *p; make_known(&p); }
void out8(int *p) { drop(&p); *p = 0; } /* null-dereference */
int out9(void) { int *p = blank(), n = *p; free(p); return n; } /* unset-variable */

/* Releasing */
static void release(void *p) { free(p); }
static void release_too(void *p) { release(p); }
static void release_if(void *p, int wanted) { if (wanted) free(p); }
static void release_any(void *p) { if (p) free(p); }
static int has_failed(FILE *f) { if (!f) { puts("no file"); return 1; } return 0; }
static int is_null(void *p) { return p == NULL; }
void free1(int *p) { release_too(p); release_too(p); } /* double-free */
void free2(int *p) { release_if(p, 1); free(p); } /* double-free */
void free3(int *p) { release_if(p, 0); free(p); }
void free4(void) { release_if(malloc(1), unknown()); }
void free5(void) { char *p = malloc(1); release_if(p, 0); } /* leak */
void free6(int *p) { release_any(p); *p = 0; } /* use-after-free */
void free7(void) { int n; release(&n); } /* invalid-free */
void free8(void) { FILE *f = fopen("a", "r"); if (has_failed(f)) return; fclose(f); }
void free9(void) { char *p = malloc(1); if (is_null(p)) return; free(p); }
void free10(void) { char *p = malloc(1); int failed = !p; if (failed) return; free(p); }

/* Globals */
static void start(void) { shared = malloc(4 * sizeof *shared); if (!shared) exit(1); }
static int *start_and_give(void) { shared = malloc(4); return shared; }
static void stop(void) { free(shared); }
static void forget(void) { shared = NULL; }
static void put(int n) { shared[0] = n; }
static void put_far(void) { shared[4] = 0; }
static void reset(void) { count = 0; }
static void step(void) { count++; }
static int mean(int sum) { return sum / count; }
static int current(void) { return table[count]; }
static void name(void) { text = "name"; }
void global1(void) { stop(); free(shared); } /* double-free */
void global2(void) { start(); stop(); stop(); } /* double-free */
void global3(void) { start(); put(1); stop(); start(); put(2); stop(); }
void global4(void) { start(); stop(); put(1); } /* use-after-free */
void global5(void) { forget(); put(1); } /* null-dereference */
void global6(void) { forget(); use(0); put(1); }
void global7(void) { start(); put_far(); } /* buffer-overflow */
int global8(void) { reset(); return mean(1); } /* division-by-zero */
int global9(void) { reset(); step(); return mean(1); }
int global10(void) { count = 3; step(); return current(); } /* index-out-of-range */
void global11(void) { name(); free(text); } /* invalid-free */
void global12(void) { shared = malloc(4); shared = malloc(4); } /* leak */
void global13(void) { shared = malloc(4); use(0); shared = NULL; }
void global14(void) { int *p = malloc(4); shared = p; shared = NULL; free(p); }
void global15(void) { int *p = start_and_give(); shared = NULL; free(p); }
void global16(struct node *n) { n->name = malloc(4); n->name = NULL; } /* leak */
void global17(struct node *n) { n->name = malloc(4); text = n->name; n->name = NULL; }

/* Members */
static int second_of(struct pair *p) { return p->second; }
static void set_first(struct pair *p) { p->first = 0; }
static void set_both(struct pair *p) { p->first = 0; if (unknown()) p->second = 1; }
static void set_by_alias(struct pair *p) { int *n = &p->second; p->first = 0; *n = 1; }
static int by_first(struct pair *p) { return 10 / p->first; }
static int by_pointee(int *n) { return 10 / *n; }
static void give_name(struct node *n) { n->name = malloc(4); }
static void drop_name(struct node *n) { free(n->name); }
static void drop_name_late(struct node *n) { use(0); free(n->name); n->name = NULL; }
static int next_key(struct node *n) { return n->next->key; }
static void at(int *a, int i) { a[i] = 0; }
static void before(int *a) { *(a - 1) = 0; }
int member1(void) { struct pair p; p.first = 1; return second_of(&p); } /* unset-variable */
int member2(void) { struct pair p; set_first(&p); return p.second; } /* unset-variable */
int member3(void) { struct pair p; set_both(&p); return p.second; }
int member4(void) { struct pair p; set_by_alias(&p); return p.second; }
int member5(struct pair *p) { set_first(p); return 1 / p->first; } /* division-by-zero */
int member6(void) { struct pair p = {0, 1}; return by_first(&p); } /* division-by-zero */
int member7(void) { struct pair p = {1, 0}; return by_first(&p); }
int member8(void) { int n = 0; return by_pointee(&n); } /* division-by-zero */
void member9(void) { struct node n; give_name(&n); } /* leak */
void member10(void) { struct node n; give_name(&n); drop_name(&n); }
void member11(void) { struct node n; give_name(&n); drop_name_late(&n); }
void member12(struct node *n) { drop_name(n); free(n->name); } /* double-free */
int member13(void) { struct node n = {0}; return next_key(&n); } /* null-dereference */
void member14(void) { int a[5]; at(a, -1); } /* buffer-overflow */
void member15(void) { int a[5]; before(a); } /* buffer-overflow */
void member16(void) { int a[5]; before(a + 1); at(a + 1, -1); }

/* A test inside a helper */
struct stack { int items[8], top, flags; char *name; };
static void init(struct stack *s) { s->top = -1; }
static int is_empty(struct stack *s) { return s->top == -1; }
static int owns(struct stack *s) { return s->flags & 1; }
static int peek(struct stack *s) { return s->items[s->top]; }
static int has_any(void) { return count > 0; }
static int is_zero(int n) { return n == 0; }
static void need_text(void) { if (!text) exit(1); }
static void need_room(void) { if (count >= 4) exit(1); }
static char *make_or_tell(int *failed) { char *p = malloc(4); *failed = !p; return p; }
int guard1(void) { struct stack s; init(&s); return is_empty(&s) ? 0 : peek(&s); }
int guard2(void) { struct stack s; init(&s); return peek(&s); } /* index-out-of-range */
int guard3(void) { reset(); return has_any() ? mean(1) : 0; }
int guard4(void) { int n = 0, is_bad = is_zero(n); return is_bad ? 0 : 10 / n; }
int guard5(void) { int *p = NULL; return is_null(p) ? 0 : *p; }
int guard6(void) { int n = 0, m; if (is_zero(n)) use(1); m = 0; return 10 / m; } /* division-by-zero */
void guard7(void) { char name[4] = ""; struct stack s; s.flags = 0; s.name = name; if (owns(&s)) free(s.name); }
void guard8(void) { text = malloc(4); need_text(); text[0] = 0; }
void guard9(void) { for (count = 0; count < 6; count++) { need_room(); table[count] = 0; } }
void guard10(void) { int failed; char *p = make_or_tell(&failed); if (!failed) free(p); }
static void check(int *is_fine) { *is_fine = 1; if (count == 0) *is_fine = 0; }
int guard11(void) { int is_fine; reset(); check(&is_fine); return is_fine ? mean(1) : 0; }
void renamed(void) { struct node n; give_name(&n); give_name(&n); drop_name(&n); } /* leak */
