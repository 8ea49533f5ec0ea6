# The one list of back ends, slowest first, and how a source is compiled for each of them.
include(CheckCXXSourceCompiles)

set(PQCPP_BACKENDS portable)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" PQCPP_IS_X86_64)
if(PQCPP_IS_X86_64)
  list(APPEND PQCPP_BACKENDS avx2)
endif()

# The list as C++: pqcpp::Backend::kPortable,...
set(PQCPP_BACKEND_ENUMERATORS "")
foreach(backend IN LISTS PQCPP_BACKENDS)
  string(SUBSTRING ${backend} 0 1 initial)
  string(SUBSTRING ${backend} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  list(APPEND PQCPP_BACKEND_ENUMERATORS pqcpp::Backend::k${initial}${rest})
endforeach()
list(JOIN PQCPP_BACKEND_ENUMERATORS "," PQCPP_BACKEND_ENUMERATORS)

# pqcpp_backend_sources(<target> <source>...)
# Compiles the sources once for each back end, as the object library <target>_<backend>, and adds
# the objects to <target>. The flags are the baseline's: see src/common/simd/target.h.
function(pqcpp_backend_sources target)
  foreach(backend IN LISTS PQCPP_BACKENDS)
    string(TOUPPER ${backend} macro)
    add_library(${target}_${backend} OBJECT ${ARGN})
    pqcpp_internal_settings(${target}_${backend})
    target_compile_definitions(${target}_${backend} PRIVATE PQCPP_TARGET_${macro})
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # Or -O2 leaves the portable loops scalar.
      target_compile_options(${target}_${backend} PRIVATE -ftree-vectorize)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${backend}>)
  endforeach()
endfunction()
