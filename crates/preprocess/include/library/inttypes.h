/* C99 7.8, for the types of exact width */

#ifndef __SEMA_INTTYPES_H
#define __SEMA_INTTYPES_H

#include <stdint.h>

#if __SIZEOF_LONG__ == 8 && !defined __APPLE__
#define __LENGTH_64 "l"
#else
#define __LENGTH_64 "ll"
#endif

#define PRId8 "d"
#define PRIi8 "i"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRIX8 "X"
#define PRId16 "d"
#define PRIi16 "i"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRIX16 "X"
#define PRId32 "d"
#define PRIi32 "i"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 __LENGTH_64 "d"
#define PRIi64 __LENGTH_64 "i"
#define PRIu64 __LENGTH_64 "u"
#define PRIx64 __LENGTH_64 "x"
#define PRIX64 __LENGTH_64 "X"
#define PRIdMAX "jd"
#define PRIdPTR "zd"
#define PRIuMAX "ju"
#define PRIuPTR "zu"
#define PRIxMAX "jx"
#define PRIxPTR "zx"
#define SCNd32 "d"
#define SCNd64 __LENGTH_64 "d"
#define SCNu32 "u"
#define SCNu64 __LENGTH_64 "u"
#define SCNx32 "x"
#define SCNx64 __LENGTH_64 "x"

intmax_t imaxabs(intmax_t n);
intmax_t strtoimax(const char *text, char **end, int base);
uintmax_t strtoumax(const char *text, char **end, int base);

#endif
