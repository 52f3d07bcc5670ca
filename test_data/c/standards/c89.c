/* --std c89 */
#ifdef __STDC_VERSION__
#error C89 has no such macro
#endif
int inline, restrict, asm;
char trigraph[sizeof "??!" == 2 ? 1 : -1];
extern implicit;
old(a) { if (a) return; return a; }
int early(void) { return later(); } /* always a warning */
long long wide; /* pedantic */
__extension__ long long excused;
_Bool flag; /* pedantic */
enum { LAST, }; /* pedantic */
struct flexible { int length; char text[]; }; /* pedantic */
int designated[2] = { [1] = 1 }; /* pedantic */
int *literal = (int[]){ 1 }; /* pedantic */
double hexadecimal = 0x1p3; /* pedantic */
#define VARIADIC(...) /* pedantic */
int late(int a) { a++; { int b = a; a = b; } int c = a; return c; } /* pedantic */
int varying(int n) { int a[n]; return sizeof a; } /* pedantic */
extern __inline__ int lent(void) { return 1; } int lent(void) { return 2; }
unsigned long measured = sizeof(unheard_of(1)); /* always a warning */
