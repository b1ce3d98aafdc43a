/* PQClean includes this to test for a GCC version, and falls back if the macro is absent. */
