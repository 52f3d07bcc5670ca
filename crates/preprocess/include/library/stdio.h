/* C99 7.19 */

#ifndef __SEMA_STDIO_H
#define __SEMA_STDIO_H

#define __need_size_t
#define __need_NULL
#include <stddef.h>

typedef struct __file FILE;
typedef struct { long long __position; } fpos_t;

extern FILE *stdin, *stdout, *stderr;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

#define __FORMAT(style, format, first) __attribute__((__format__(style, format, first)))
int printf(const char *format, ...) __FORMAT(__printf__, 1, 2);
int fprintf(FILE *stream, const char *format, ...) __FORMAT(__printf__, 2, 3);
int sprintf(char *buffer, const char *format, ...) __FORMAT(__printf__, 2, 3);
int snprintf(char *buffer, size_t size, const char *format, ...) __FORMAT(__printf__, 3, 4);
int scanf(const char *format, ...) __FORMAT(__scanf__, 1, 2);
int fscanf(FILE *stream, const char *format, ...) __FORMAT(__scanf__, 2, 3);
int sscanf(const char *text, const char *format, ...) __FORMAT(__scanf__, 2, 3);
int vprintf(const char *format, __builtin_va_list arguments);
int vfprintf(FILE *stream, const char *format, __builtin_va_list arguments);
int vsprintf(char *buffer, const char *format, __builtin_va_list arguments);
int vsnprintf(char *buffer, size_t size, const char *format, __builtin_va_list arguments);
int vscanf(const char *format, __builtin_va_list arguments);
int vfscanf(FILE *stream, const char *format, __builtin_va_list arguments);
int vsscanf(const char *text, const char *format, __builtin_va_list arguments);

FILE *fopen(const char *path, const char *mode);
FILE *freopen(const char *path, const char *mode, FILE *stream);
FILE *tmpfile(void);
char *tmpnam(char *buffer);
int fclose(FILE *stream);
int fflush(FILE *stream);
void setbuf(FILE *stream, char *buffer);
int setvbuf(FILE *stream, char *buffer, int mode, size_t size);
int remove(const char *path);
int rename(const char *from, const char *to);

int getchar(void);
int getc(FILE *stream);
int fgetc(FILE *stream);
int ungetc(int c, FILE *stream);
char *fgets(char *buffer, int size, FILE *stream);
size_t fread(void *buffer, size_t size, size_t count, FILE *stream);
int putchar(int c);
int putc(int c, FILE *stream);
int fputc(int c, FILE *stream);
int puts(const char *text);
int fputs(const char *text, FILE *stream);
size_t fwrite(const void *buffer, size_t size, size_t count, FILE *stream);

int fseek(FILE *stream, long offset, int origin);
long ftell(FILE *stream);
void rewind(FILE *stream);
int fgetpos(FILE *stream, fpos_t *position);
int fsetpos(FILE *stream, const fpos_t *position);
int feof(FILE *stream);
int ferror(FILE *stream);
void clearerr(FILE *stream);
void perror(const char *prefix);

#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE || defined _GNU_SOURCE
typedef __PTRDIFF_TYPE__ ssize_t;
ssize_t getline(char **line, size_t *capacity, FILE *stream);
FILE *fdopen(int descriptor, const char *mode);
int fileno(FILE *stream);
FILE *popen(const char *command, const char *mode);
int pclose(FILE *stream);
#endif

#endif
