struct point { int x, y; } s;
struct opaque;
int n, *p;
double d;
void nothing(void);

/* 6.8.1p2 */
void stray_case(void) { case 1: ; } /* error */
void stray_default(void) { default: ; } /* error */
void nested_case(void) { switch (n) { default: if (d) { case 1: ; } } } /* fine */
/* 6.8.1p3 */
void two_labels(void) { a: ; { a: ; } } /* error */
void own_label(int a) { a: ; } /* fine */
/* 6.8.4.1p1 */
void if_struct(void) { if (s) n++; } /* error */
void if_pointer(void) { if (p) n++; } /* fine */
/* 6.8.4.2p1 */
void switch_double(void) { switch (d) { default: ; } } /* error */
void switch_char(char c) { switch (c) { default: ; } } /* fine */
/* 6.8.4.2p2 */
void case_inside(void) { switch (n) { case 0: ; int a[n]; case 1: p = a; } } /* error */
void switch_inside(void) { int a[n]; switch (n) { case 1: p = a; } } /* fine */
/* 6.8.4.2p3 */
void varying_case(void) { switch (n) { case n: ; } } /* error */
void same_case(void) { switch (n) { case 2: case 1 + 1: ; } } /* error */
void two_defaults(void) { switch (n) { default: default: ; } } /* error */
void two_switches(void) { switch (n) { case 1: default: switch (n) { case 1: default: ; } } } /* fine */
/* 6.8.5p2 */
void while_struct(void) { while (s) n++; } /* error */
void do_void(void) { do n++; while (nothing()); } /* error */
void for_struct(void) { for (; s;) n++; } /* error */
void while_double(void) { while (d) d--; } /* fine */
/* 6.8.5p3 */
void for_static(void) { for (static int i = 0; i < n; i++) ; } /* error */
void for_typedef(void) { for (typedef int t; n;) ; } /* error */
void for_register(void) { for (register int i = 0; i < n; i++) ; } /* fine */
/* 6.8.6.1p1 */
void no_label(void) { goto a; } /* error */
void jump_in(void) { if (n) goto in; { int a[n]; in: p = a; } } /* error */
void jump_out(void) { { int a[n]; n = sizeof a; goto out; } out: ; } /* fine */
/* 6.8.6.2p1 */
void continue_switch(void) { switch (n) { default: continue; } } /* error */
void continue_loop(void) { while (n--) switch (n) { default: continue; } } /* fine */
/* 6.8.6.3p1 */
void break_if(void) { if (n) break; } /* error */
void break_switch(void) { switch (n) { default: break; } } /* fine */
/* 6.8.6.4p1 */
int no_value(void) { return; } /* warning */
void value(void) { return 1; } /* warning */
void void_value(void) { return nothing(); } /* pedantic */
void bare(void) { return; } /* fine */

/* 6.9p2 */
auto int automatic; /* error */
register int fast; /* error */
extern int external; /* fine */
/* 6.9p3 */
static int twice = 1; static int twice = 2; /* error */
static int absent(void); int calls(void) { return absent(); } /* warning */
static int unneeded(void); int measures(void) { return sizeof unneeded(); } /* fine */
/* 6.9.1p2 */
typedef int function(void);
function by_typedef { return 0; } /* error */
function *returns_pointer(void) { return 0; } /* fine */
/* 6.9.1p3 */
struct opaque incomplete(void) { for (;;) ; } /* error */
struct point complete(void) { return s; } /* fine */
/* 6.9.1p4 */
typedef int defined_type(void) { return 0; } /* error */
extern int defined_extern(void) { return 0; } /* fine */
/* 6.9.1p5 */
void unnamed(int) { } /* pedantic */
void named(int a) { } /* fine */
/* 6.9.1p6 */
void stranger(a) int a, b; { } /* error */
void untyped(a) { } /* warning */
void initialized(a) int a = 1; { } /* error */
void kept(a) static int a; { } /* error */
void old(a, b) register int b; char *a; { } /* fine */
