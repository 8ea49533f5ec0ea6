// Stands in for Valgrind's header, so that ct::declassify() calls traced.c.
#pragma once

#include <cstddef>

extern "C" void declassifyInTrace(const void* bytes, std::size_t size);

#define VALGRIND_MAKE_MEM_DEFINED(bytes, size) declassifyInTrace(bytes, size)
