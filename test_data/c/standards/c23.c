/* --std c23 */
#include <stdarg.h>
#include <stdckdint.h>
#include <stddef.h>
#define IS(x, T) static_assert(_Generic((x), T: true, default: false))

static_assert(__STDC_VERSION__ == 202311L && sizeof "??!" == 4);
IS(true, bool); IS(nullptr, nullptr_t); IS(u8'a', unsigned char); IS(u8"a"[0], unsigned char);
static_assert(1'000'000 == 1000000 && 0b1010'1010 == 0xA'A && 1.5e1'0 > 1 == true); /* pedantic */
int separated = 1'u; /* error */

int *null = nullptr; bool is_set = nullptr; nullptr_t none = 0;
int compare(int *p, nullptr_t n) { return (p == n) + (n == nullptr) + !n + !(n ? p : n); }
int number = nullptr; /* error */
int order(int *p) { return p < nullptr; } /* error */

constexpr int size = 2 + 1; char sized[size]; static_assert(sizeof sized == 3);
constexpr struct point { int x, y; } origin = { 1, 2 }; int from_member = origin.y;
int cases(int a) { constexpr int one = 1; switch (a) { case one: return size; } return 0; }
void unset(void) { constexpr int a; } /* error */
int varying; constexpr int copy = varying; /* error */
void change(void) { size = 4; } /* error */

auto inferred = 1.5f; IS(inferred, float); static auto decayed = "text"; IS(decayed, char *);
auto lacking; /* error */
const int fixed = 1; typeof(fixed) same = 1; typeof_unqual(fixed) loose;
void set(void) { loose = 2; }
void set_same(void) { same = 2; } /* error */

_BitInt(7) tiny; unsigned _BitInt(100) huge; IS(tiny + tiny, _BitInt(7)); IS(tiny + 1, int);
IS(3wb, _BitInt(3)); IS(3uwb, unsigned _BitInt(2)); static_assert(sizeof huge == 16 && (unsigned _BitInt(3))9 == 1);
_BitInt(1) signless; /* error */

enum small : unsigned char { LOW, HIGH = 255 }; static_assert(sizeof(enum small) == 1 && sizeof LOW == 1);
enum ahead : long; enum ahead *forward; enum ahead : long { FAR = 1L << 40 };
enum large { NEAR, BEYOND = 1L << 40 }; static_assert(sizeof NEAR == 8);
enum full : unsigned char { OVER = 256 }; /* error */
enum real : float { REAL }; /* error */
struct field { enum small : 3; int a; };

[[noreturn]] void quit(); int ends(int a) { if (a) return 1; quit(); }
void takes_none(void) { quit(1); } /* error */
struct [[gnu::packed]] tight { char a; int b [[deprecated("no")]]; }; static_assert(sizeof(struct tight) == 5);
[[nodiscard]] int marked([[maybe_unused]] int a, int) { [[maybe_unused]] int b; switch (a) { case 0: a++; [[fallthrough]]; default: return a; } }
int only_dots(...) { va_list list; va_start(list); int first = va_arg(list, int); va_end(list); return first; }
int labels(int a) { goto in; in: int b = {}; int row[a] = {}; if (ckd_add(&b, a, row[0])) unreachable(); { goto end; end: } return b; }
struct twice { int a; }; struct twice { int a; }; enum both { ONE }; enum both { ONE };
struct twice { long a; }; /* error */

#define CALL(f, ...) f(1 __VA_OPT__(,) __VA_ARGS__)
#define EMPTY
#define SPELL(...) #__VA_OPT__(a b)
#define JOIN(a, ...) a ## __VA_OPT__(_more)
int one(int), two(int, int), name_more;
int calls(void) { return CALL(one) + CALL(one, EMPTY) + CALL(two, 2) + JOIN(name, 1); }
static_assert(sizeof SPELL() == 1 && sizeof SPELL(1) == 4);
#define UNCLOSED(...) __VA_OPT__(a /* error */
#ifdef ABSENT
#elifndef EMPTY
#error not taken
#elifdef EMPTY
int taken;
#endif
#if !true || !__has_c_attribute(nodiscard) || __has_c_attribute(absent) || __has_embed("absent.bin")
#error not so
#endif
#if __has_embed("c23.c" limit(0)) != __STDC_EMBED_EMPTY__ || __has_embed("c23.c") != __STDC_EMBED_FOUND__
#error not so
#endif
unsigned char start[] = {
#embed "c23.c" limit(2 + 2) prefix(0,) suffix(, 0)
}; static_assert(sizeof start == 6 && sizeof taken);
static_assert(
#embed "c23.c" limit(1)
    == '/' &&
#embed "c23.c" limit(0) if_empty(7)
    == 7);
int controlled(int a) { while (a) [[vendor::hot]] { a--; } if (a) [[vendor::hot]] return 1; return 0; }
#embed "absent.bin" /* error */
