/* The build options of picolibc, which its own build system would write. */
#define TINY_STDIO
#define FORMAT_DEFAULT_DOUBLE
#define NEWLIB_GLOBAL_ERRNO
#define __SINGLE_THREAD__
#define _NANO_MALLOC
#define _WANT_IO_C99_FORMATS
#define _WANT_IO_LONG_LONG
#define _IEEE_LIBM
#define _HAVE_ALIAS_ATTRIBUTE
#define _HAVE_WEAK_ATTRIBUTE
#define _HAVE_BUILTIN_MUL_OVERFLOW
#define _HAVE_LONG_DOUBLE
#define _MB_LEN_MAX 1
