/* C99 7.12 */

#ifndef __SEMA_MATH_H
#define __SEMA_MATH_H

#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)

/* Each function comes for double, float and long double. */
#define __OF_ONE(name) double name(double x); float name##f(float x); long double name##l(long double x)
#define __OF_TWO(name) double name(double x, double y); float name##f(float x, float y); long double name##l(long double x, long double y)

__OF_ONE(acos);
__OF_ONE(asin);
__OF_ONE(atan);
__OF_ONE(cos);
__OF_ONE(sin);
__OF_ONE(tan);
__OF_ONE(acosh);
__OF_ONE(asinh);
__OF_ONE(atanh);
__OF_ONE(cosh);
__OF_ONE(sinh);
__OF_ONE(tanh);
__OF_ONE(exp);
__OF_ONE(exp2);
__OF_ONE(expm1);
__OF_ONE(log);
__OF_ONE(log10);
__OF_ONE(log1p);
__OF_ONE(log2);
__OF_ONE(logb);
__OF_ONE(cbrt);
__OF_ONE(fabs);
__OF_ONE(sqrt);
__OF_ONE(erf);
__OF_ONE(erfc);
__OF_ONE(lgamma);
__OF_ONE(tgamma);
__OF_ONE(ceil);
__OF_ONE(floor);
__OF_ONE(nearbyint);
__OF_ONE(rint);
__OF_ONE(round);
__OF_ONE(trunc);
__OF_TWO(atan2);
__OF_TWO(hypot);
__OF_TWO(pow);
__OF_TWO(fmod);
__OF_TWO(remainder);
__OF_TWO(copysign);
__OF_TWO(nextafter);
__OF_TWO(fdim);
__OF_TWO(fmax);
__OF_TWO(fmin);

double frexp(double x, int *exponent);
double ldexp(double x, int exponent);
double scalbn(double x, int exponent);
double modf(double x, double *whole);
double fma(double x, double y, double z);
double nan(const char *tag);
long lrint(double x);
long lround(double x);
long lroundf(float x);
long long llround(double x);

#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE || defined _GNU_SOURCE
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_SQRT2 1.41421356237309504880
#endif

#endif
