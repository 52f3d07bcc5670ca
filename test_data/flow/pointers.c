#include "library.h"
int *kept;
void direct(void) { int *p = NULL; *p = 1; } /* null-dereference */
void copied(void) { int *p = NULL, *q = p; q[3] = 1; } /* null-dereference */
void twice_removed(void) { int *p = NULL, **q = &p; **q = 1; } /* null-dereference */
int member(void) { struct node n = {0}; return n.next->key; } /* null-dereference */
int in_test(struct node *n) { return !n && n->key; } /* null-dereference */
int in_branch(struct node *n) { if (n == NULL) return n->key; return 0; } /* null-dereference */
int after_test(struct node *n) { int k = 0; if (n) k = n->key; return k + n->cells[0]; } /* null-dereference */
int after_list(struct node *n) { while (n) n = n->next; return n->key; } /* null-dereference */
int one_path(int c) { int x = 1, *p = NULL; if (c) p = &x; return *p; } /* null-dereference */
void argument(char *s) { strcpy(s, NULL); } /* null-dereference */
void called(void) { void (*f)(int) = NULL; f(1); } /* null-dereference */
void demands(int, char *) __attribute__((nonnull(2)));
void attribute(void) { demands(1, NULL); } /* null-dereference */
int *nothing(void) { return NULL; }
int from_helper(void) { return *nothing(); } /* null-dereference */
void store(int *p) { *p = 1; }
void to_helper(void) { store(NULL); } /* null-dereference */
int too_late(struct node *n) { int k = n->key; if (!n) return 0; return k; } /* constant-condition */
void unchecked(void) { int *p = malloc(4); *p = 1; free(p); } /* unchecked-result */
void unopened(void) { FILE *f = fopen("a", "r"); use(fgetc(f)); fclose(f); } /* unchecked-result */
int used(int *p) { free(p); return *p; } /* use-after-free */
int used_by_alias(struct node *n) { struct node *m = n; free(n); return m->key; } /* use-after-free */
void used_member(struct node *n) { free(n->name); puts(n->name); } /* use-after-free */
void used_in_loop(struct node *n) { for (; n; n = n->next) free(n); } /* use-after-free */
char *returned(char *s) { free(s); return s; } /* use-after-free */
void drop(struct node *n) { if (n) free(n); }
int freed_by_helper(struct node *n) { drop(n); return n->key; } /* use-after-free */
void moved(char *s) { char *t = realloc(s, 9); if (t) { *s = 1; keep(t); } } /* use-after-free */
void closed(FILE *f) { fclose(f); fgetc(f); } /* use-after-free */
void twice(char *s) { free(s); free(s); } /* double-free */
void twice_by_alias(char *s) { char *t = s; free(s); free(t); } /* double-free */
void twice_on_path(char *s, int c) { if (c) free(s); free(s); } /* double-free */
void twice_correlated(char *s, int c) { if (c) free(s); use(1); if (c) free(s); } /* double-free */
void twice_in_loop(char *s) { for (int i = 0; i < 2; i++) free(s); } /* double-free */
void twice_by_helper(struct node *n) { free(n); drop(n); } /* double-free */
void closed_twice(FILE *f) { fclose(f); fclose(f); } /* double-free */
void of_stack(void) { int x, *p = &x; free(p); } /* invalid-free */
void of_literal(void) { char *s = "a"; free(s); } /* invalid-free */
void of_middle(void) { char *s = malloc(4); if (s) free(s + 1); } /* invalid-free */
int *local(void) { int x = 1; return &x; } /* dangling-pointer */
int *local_by_alias(void) { int a[2], *p = a + 1; return p; } /* dangling-pointer */
void to_global(void) { int x = 1; kept = &x; } /* dangling-pointer */
void to_caller(int **out) { int x = 1; *out = &x; } /* dangling-pointer */
int after_block(void) { int *p; { int x = 1; p = &x; } return *p; } /* dangling-pointer */
void literal(void) { char *s = "cat"; *s = 'b'; } /* literal-write */
void into_literal(void) { char *s = "cat"; strcpy(s, "a"); } /* literal-write */
void forgotten(void) { char *s = malloc(4); if (s) *s = 1; } /* leak */
void discarded(void) { strdup("a"); } /* leak */
int early(void) { char *s = malloc(4); if (unknown()) return 1; free(s); return 0; } /* leak */
void overwritten(void) { char *s = malloc(4); s = malloc(8); free(s); } /* leak */
void each_lap(void) { char *s = NULL; for (int i = 0; i < 3; i++) s = malloc(4); free(s); } /* leak */
void one_arm(int c) { char *s = malloc(4); if (c) free(s); } /* leak */
void inner(void) { struct node *n = malloc(sizeof *n); if (!n) return; n->name = strdup("a"); free(n); } /* leak */
void stream(void) { FILE *f = fopen("a", "r"); if (f) use(fgetc(f)); } /* leak */
char *make(int n) { return malloc(n); }
void from_maker(void) { char *s = make(4); if (s) *s = 0; } /* leak */
void *fresh(size_t) __attribute__((malloc));
void from_attribute(void) { char *s = fresh(4); *s = 0; } /* leak */

int checked(struct node *n) { return n && n->key; }
int may_not_return(struct node *n) { if (!n) fatal(); return n->key; }
int linked(struct node *n, int c) { if (n) use(1); return c ? n->key : 0; }
#define KEY(n) ((n) ? (n)->key : 0)
int in_macro(struct node *n) { int k = KEY(n); return k + n->key; }
int searched(struct node *n) { for (; n; n = n->next) if (n->key) break; return n->key; }
int *address(struct node *n) { int *k = &n->key; return n ? k : NULL; }
size_t measured(void) { struct node *n = NULL; return sizeof n->key; }
void checked_elsewhere(void) { int *p = malloc(4); keep(p); *p = 1; }
void cleared(char *s) { free(s); s = NULL; free(s); }
void exclusive(char *s, int c) { if (c) free(s); use(1); if (!c) free(s); }
void list(struct node *n) { while (n) { struct node *next = n->next; free(n); n = next; } }
void not_moved(char *s) { char *t = realloc(s, 9); if (!t) free(s); else keep(t); }
void printed(char *s) { free(s); printf("%p", s); }
void spare(int n) { char small[8], *s = n > 8 ? malloc(n) : small; keep(s); if (s != small) free(s); }
void by_flag(int c) { char *s = NULL; if (c) s = malloc(4); use(1); if (c) free(s); }
void stored(struct node *n) { n->name = strdup("a"); }
char *given_back(void) { char *s = malloc(4); return s; }
struct node in_record(void) { struct node n = {0}; n.name = strdup("a"); return n; }
long as_number(void) { return (long)malloc(4); }
void tidy(char **s);
void cleaned(void) { __attribute__((cleanup(tidy))) char *s = malloc(4); }
void failed(void) { char *s = malloc(4); if (unknown()) exit(1); free(s); }
int by_goto(void) { int e = 1; char *s = malloc(4); if (!s) goto out; e = unknown(); free(s); out: return e; }
void restored(void) { int x = 1, *old = kept; kept = &x; use(*kept); kept = old; }
int *lasting(void) { static int x; return &x; }
void *pooled(void *pool, size_t) __attribute__((malloc));
void from_pool(void *pool) { char *s = pooled(pool, 4); *s = 0; }
void allowed(void) { strdup("a"); } /* sema: allow(leak) */

/* Unions */
union either { int *pointer; long number; struct pair pair; };
void union1(void) { union either u; u.pointer = NULL; *u.pointer = 1; } /* null-dereference */
void union2(long n) { union either u; u.pointer = NULL; u.number = n; *u.pointer = 1; }
void union3(void) { union either u; u.pointer = malloc(4); } /* leak */
long union4(void) { union either u; u.pointer = malloc(4); return u.number; }
int union5(void) { union either u; u.pair.first = 0; return 1 / u.pair.first; } /* division-by-zero */
int union6(void) { union either u; u.number = 1; return u.pair.second; }
int union7(void) { union either u; int *p = &u.pair.first; u.number = 0; *p = 1; return 1 / u.number; }

void split(void) { char *line = "a b"; keep(strtok(line, " ")); } /* literal-write */
void split_copy(void) { char line[] = "a b"; for (char *p = strtok(line, " "); p; p = strtok(NULL, " ")) puts(p); }
struct node with_local(void) { char name[2] = ""; struct node n = {0}; n.name = name; return n; } /* dangling-pointer */

/* Copies of a structure */
void copy1(void) { struct node n, m; n.name = malloc(4); m = n; free(n.name); free(m.name); } /* double-free */
void copy2(void) { struct node n = {0}, m = n; *m.name = 0; } /* null-dereference */
int copy3(void) { struct pair p, q; p.first = 1; q = p; return q.second; } /* unset-variable */
void copy4(struct node *to) { struct node n = {0}; n.name = malloc(4); *to = n; }
void copy5(void) { struct node n = {0}, m; n.name = malloc(4); m = n; free(m.name); }

void regrown(void) { char *p = malloc(4); p = realloc(p, 8); if (!p) return; free(p); } /* leak */
void regrown_safely(void) { char *p = malloc(4), *q = realloc(p, 8); if (!q) { free(p); return; } free(q); }
void stepped(void) { char *p = NULL; p++; *p = 0; } /* null-dereference */
struct pair *current;
int of_block(void) { current = malloc(sizeof *current); if (!current) return 0; current->first = 0; return 1 / current->first; } /* division-by-zero */

/* What a freed block holds */
void holder1(void) { struct node *n = malloc(sizeof *n); if (!n) return; n->name = malloc(3); free(n); } /* leak */
void holder2(void) { struct node *n = malloc(sizeof *n); if (!n) return; n->name = malloc(3); free(n->name); free(n); }
char *holder3(void) { struct node *n = malloc(sizeof *n); if (!n) return 0; char *s = n->name = malloc(3); free(n); return s; }
