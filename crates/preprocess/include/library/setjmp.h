/* C99 7.13 */

#ifndef __SEMA_SETJMP_H
#define __SEMA_SETJMP_H

typedef long jmp_buf[32];

__attribute__((__returns_twice__)) int setjmp(jmp_buf place);
__attribute__((__noreturn__)) void longjmp(jmp_buf place, int value);

#endif
