/* C99 7.2 */

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
__attribute__((__noreturn__)) void __assert_fail(const char *condition, const char *file, unsigned line, const char *function);
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, ""))
#endif

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ <= 201710L
#define static_assert _Static_assert
#endif
