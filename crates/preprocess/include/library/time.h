/* C99 7.23 */

#ifndef __SEMA_TIME_H
#define __SEMA_TIME_H

#define __need_size_t
#define __need_NULL
#include <stddef.h>

typedef long clock_t;
typedef long time_t;
struct timespec { time_t tv_sec; long tv_nsec; };
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };

#define CLOCKS_PER_SEC ((clock_t)1000000)

clock_t clock(void);
time_t time(time_t *now);
double difftime(time_t end, time_t start);
time_t mktime(struct tm *parts);
struct tm *gmtime(const time_t *moment);
struct tm *localtime(const time_t *moment);
char *asctime(const struct tm *parts);
char *ctime(const time_t *moment);
size_t strftime(char *buffer, size_t size, const char *format, const struct tm *parts);

#endif
