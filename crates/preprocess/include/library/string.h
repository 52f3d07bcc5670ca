/* C99 7.21 */

#ifndef __SEMA_STRING_H
#define __SEMA_STRING_H

#define __need_size_t
#define __need_NULL
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *memory, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memchr(const void *memory, int byte, size_t size);

size_t strlen(const char *text);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t most);
char *strcat(char *to, const char *from);
char *strncat(char *to, const char *from, size_t most);
int strcmp(const char *left, const char *right);
int strncmp(const char *left, const char *right, size_t most);
int strcoll(const char *left, const char *right);
size_t strxfrm(char *to, const char *from, size_t most);
char *strchr(const char *text, int c);
char *strrchr(const char *text, int c);
char *strstr(const char *text, const char *part);
char *strpbrk(const char *text, const char *set);
size_t strspn(const char *text, const char *set);
size_t strcspn(const char *text, const char *set);
char *strtok(char *text, const char *separators);
char *strerror(int error);

#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE || defined _GNU_SOURCE
char *strdup(const char *text) __attribute__((__malloc__));
char *strndup(const char *text, size_t most) __attribute__((__malloc__));
size_t strnlen(const char *text, size_t most);
char *strtok_r(char *text, const char *separators, char **rest);
int strcasecmp(const char *left, const char *right);
int strncasecmp(const char *left, const char *right, size_t most);
#endif

#endif
