#include <stddef.h>
#define EOF (-1)
typedef struct stream FILE;
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *), exit(int);
void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
char *strcpy(char *, const char *), *strcat(char *, const char *), *strdup(const char *);
char *strncpy(char *, const char *, size_t), *fgets(char *, int, FILE *), *strtok(char *, const char *);
size_t strlen(const char *), fread(void *, size_t, size_t, FILE *);
int printf(const char *, ...), sprintf(char *, const char *, ...), scanf(const char *, ...);
int snprintf(char *, size_t, const char *, ...), sscanf(const char *, const char *, ...);
int strcmp(const char *, const char *), puts(const char *), getchar(void), rand(void), fclose(FILE *), fgetc(FILE *);
FILE *fopen(const char *, const char *);

/* Nothing is known of these. */
int unknown(void);
void use(int), keep(void *), fatal(void);

struct pair { int first, second; };
struct node { struct node *next; int key; char *name; int cells[4]; };
