/* --std gnu17 */
#define IS(x, T) _Static_assert(__builtin_types_compatible_p(__typeof__(x), T), #x)
#define HOLDS(x) _Static_assert(x, #x)
#if __GNUC__ < 4 || !__has_attribute(__packed__) || __has_attribute(absent) || !linux
#error not gcc
#endif
HOLDS(__has_builtin(__builtin_clzll) && !__has_builtin(__builtin_absent));

typedef int four __attribute__((vector_size(16)));
typedef float real_four __attribute__((vector_size(16)));
four ints = { 1, 2, 3, 4 }; real_four reals; HOLDS(sizeof ints == 16 && _Alignof(four) == 16);
IS(ints + 1, four); IS(reals < reals, four); IS(reals[0], float); IS((four)reals, four); IS(~ints, four);
IS(__builtin_convertvector(ints, real_four), real_four); IS(__builtin_shuffle(reals, ints), real_four);
struct holder { four v; int n; } held = { { 1 }, 2 };
int nope(void) { return held.nope; } /* error */
void remainder_of(void) { reals % reals; } /* error */
void narrow(void) { (long)ints; } /* error */
void whole(void) { ints = 1; } /* error */
typedef int three __attribute__((vector_size(12))); /* error */

__extension__ _Float128 quad; __extension__ _Float32 single; __float128 *same_quad = &quad;
IS(single + 1.0f, __typeof__(single)); IS(quad + 1.0L, __float128); HOLDS(sizeof single == 4);
float *other = &single; /* warning */
typedef unsigned word __attribute__((mode(word))); IS(word, unsigned long);
typedef float wide __attribute__((mode(DF))); IS(wide, double);
enum __attribute__((mode(HI))) half { HALF }; HOLDS(sizeof(enum half) == 2);
char buffer[3] __attribute__((aligned(32), aligned(8))); HOLDS(__alignof__(buffer) == 32);
struct __attribute__((packed)) tight { char a; int b; } tight; HOLDS(__alignof__(tight.b) == 1);

int shadow(long x) { { __auto_type x = x + 1; IS(x, long); return x; } }
void no_value(void) { __auto_type x; } /* error */
typedef union { int *i; long *l; } either __attribute__((transparent_union));
void take(either); __extension__ void give(long *l) { take(l); take(0); }
void give_other(double d) { take(d); } /* error */
static void release(int *p) { (void)p; } void scoped(void) { int a __attribute__((cleanup(release))); }
void misspelt(void) { int a __attribute__((cleanup(absent))); } /* error */
static int target(void) { return 0; } static int alias(void) __attribute__((alias("target"))); int (*used)(void) = alias;
__extension__ register unsigned long stack __asm__("rsp");
extern __inline __attribute__((gnu_inline)) int lent(void) { return 1; } int lent(void) { return 2; }

int jumps(int a) { __asm__ goto("" : : "r"(a) : : out); return 0; out: return 1; }
void jumps_nowhere(void) { __asm__ goto("" : : : : nowhere); } /* error */
int local(int a) { __extension__({ __label__ done; if (a) goto done; done:; }); __extension__({ __label__ done; done:; }); return a; }
struct lock { int word; }; void once(void) { static struct lock lock = (struct lock){ 1 }; (void)lock; } /* pedantic */
void *stepped(void *p) { return __extension__(p + 1); }

HOLDS(__builtin_constant_p(1 + 1) && __builtin_clz(1) == 31 && __builtin_ctzll(8) == 3 && __builtin_ffs(4) == 3);
HOLDS(__builtin_popcount(7) == 3 && __builtin_bswap16(0x1234) == 0x3412 && __builtin_clrsb(-1) == 31);
HOLDS(__builtin_strlen("ab\0c") == 2); HOLDS(__builtin_choose_expr(sizeof(int) == 4, 1, (void)0));
HOLDS(__builtin_classify_type(1.0) == 8 && __builtin_expect(1, 0));
#define IS_CONSTANT(x) (sizeof(int) == sizeof(*(8 ? (void *)((long)(x) * 0l) : (int *)8)))
HOLDS(IS_CONSTANT(3));
long counter; IS(__atomic_add_fetch(&counter, 1, __ATOMIC_RELAXED), long); IS(__builtin_sqrtf(1), float);
IS(__builtin_memcpy(0, 0, 0), void *); IS(__sync_bool_compare_and_swap(&counter, 0, 1), _Bool);
int too_many(void) { return __builtin_clz(1, 2); } /* error */
int no_pointer(void) { return __atomic_load_n(counter, 0); } /* error */
int no_member(void) { return __builtin_popcount(1).bits; } /* error */

int promoted(char); int promoted(c) char c; { return c; } /* pedantic */
int defined_first(c) char c; { return c; } int defined_first(char); /* error */
int counted(int); int counted() { return 0; } /* error */
static void *work() { return 0; } void *(*thread)(void *) = work;
void nested(void) { extern int row[3]; { extern int row[]; (void)sizeof row; } }
int rows[3]; void hidden(int rows) { { extern int rows[]; (void)sizeof rows; } } /* error */
extern void nothing; void *address = &nothing; /* warning */
#define SPELL(x) #x
#define EXPANDED(x) SPELL(x)
#define e 12345
HOLDS(sizeof EXPANDED(1é.e+e) == sizeof "1é.e+e");

typedef float floats_4 __attribute__((vector_size(16)));
typedef int ints_4 __attribute__((vector_size(16)));
floats_4 from_ints(ints_4 a) { return a; } /* error */
floats_4 mixed_sum(floats_4 a, ints_4 b) { return a + b; } /* error */
floats_4 as_mask(floats_4 a, floats_4 b) { return a < b; }
__extension__ typedef unsigned __int128 widest;
_Static_assert((widest)-1 > 0 && ~(widest)0 >> 120 == 255 && (widest)-1 / 2 > 1, "");
const int limit = 3; const double half = 0.5;
int above = limit + 1; double copied_half = half;
int from_local(void) { const int k = 3; static int a = k; return a; }
enum { FROM_CONST = limit }; /* error */
struct late { char c;
#pragma pack(1)
    int i; };
#pragma pack()
_Static_assert(sizeof(struct late) == 5, "");
__extension__ __asm__("nop");
#pragma GCC error "stop" /* error */
