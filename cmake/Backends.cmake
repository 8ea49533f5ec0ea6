# The one list of back ends, slowest first, and how a source is compiled for each of them.
include(CheckCXXCompilerFlag)
include(CheckCXXSourceCompiles)

set(PQCPP_BACKENDS portable)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" PQCPP_IS_X86_64)
# On Windows GCC spills 32-byte vectors to a stack that it aligns only to 16 (GCC bug 54412). The
# assembler can make those moves unaligned, from binutils 2.38 on.
set(PQCPP_avx2_OPTIONS "")
set(PQCPP_CAN_SPILL_AVX ON)
if(PQCPP_IS_X86_64 AND WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(PQCPP_avx2_OPTIONS -Wa,-muse-unaligned-vector-move)
  unset(PQCPP_CAN_SPILL_AVX)
  check_cxx_compiler_flag(${PQCPP_avx2_OPTIONS} PQCPP_CAN_SPILL_AVX)
endif()
if(PQCPP_IS_X86_64 AND PQCPP_CAN_SPILL_AVX)
  list(APPEND PQCPP_BACKENDS avx2)
  if(NOT PQCPP_NO_AVX512 AND NOT CMAKE_CXX_FLAGS MATCHES "[-/]D ?PQCPP_NO_AVX512")
    list(APPEND PQCPP_BACKENDS avx512)
    set(PQCPP_avx512_OPTIONS ${PQCPP_avx2_OPTIONS})
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # GCC 12's own intrinsics initialise variables with themselves (GCC bug 105593). And it would
      # write out every loop over a polynomial of 16 vectors, which only makes the code larger.
      list(APPEND PQCPP_avx512_OPTIONS -Wno-init-self --param=max-completely-peel-times=7)
    endif()
  endif()
endif()
check_cxx_source_compiles("
  #if !(defined(__AARCH64EL__) && defined(__ARM_NEON)) && !defined(_M_ARM64)
  #error
  #endif
  int main() {}" PQCPP_IS_AARCH64)
if(PQCPP_IS_AARCH64)
  list(APPEND PQCPP_BACKENDS neon)
endif()

# Firmware is built for one CPU, so it needs no second back end to fall back on.
check_cxx_source_compiles("
  #if !defined(__ARMEL__) || !defined(__thumb2__) || !defined(__ARM_FEATURE_DSP) || __ARM_ARCH_PROFILE != 'M'
  #error
  #endif
  int main() {}" PQCPP_IS_CORTEX_M_WITH_DSP)
if(PQCPP_IS_CORTEX_M_WITH_DSP)
  set(PQCPP_BACKENDS m4)
endif()

# For scripts/wide.sh alone: see src/common/simd/wide/register.h.
if(PQCPP_WIDE_CHECK)
  set(PQCPP_BACKENDS wide)
endif()

# GCC leaves the portable loops scalar at -O2 unless asked. But where there is no vector unit, GCC 12
# "vectorises" in general registers, and miscompiles two 16-bit high products into one of 32 bits.
check_cxx_source_compiles("
  #if !defined(__SSE2__) && !defined(__ARM_NEON)
  #error
  #endif
  int main() {}" PQCPP_HAS_VECTOR_UNIT)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(PQCPP_VECTORISER_OPTIONS "")
elseif(PQCPP_HAS_VECTOR_UNIT)
  set(PQCPP_VECTORISER_OPTIONS -ftree-vectorize)
else()
  set(PQCPP_VECTORISER_OPTIONS -fno-tree-loop-vectorize -fno-tree-slp-vectorize -DPQCPP_NOT_VECTORISED)
endif()

# The list as C++: pqcpp::Backend::kPortable,...
set(PQCPP_BACKEND_ENUMERATORS "")
foreach(backend IN LISTS PQCPP_BACKENDS)
  string(SUBSTRING ${backend} 0 1 initial)
  string(SUBSTRING ${backend} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  list(APPEND PQCPP_BACKEND_ENUMERATORS pqcpp::Backend::k${initial}${rest})
endforeach()
list(JOIN PQCPP_BACKEND_ENUMERATORS "," PQCPP_BUILT_BACKENDS)

# pqcpp_backend_sources(<target> <source>...)
# Compiles the sources once for each back end, as the object library <target>_<backend>, and adds
# the objects to <target>. The flags are the baseline's: see src/common/simd/target.h. A family's
# sources and tests are left out of a back end for which it borrows another's.
function(pqcpp_backend_sources target)
  foreach(backend IN LISTS PQCPP_BACKENDS)
    string(TOUPPER ${backend} macro)
    set(sources ${ARGN})
    foreach(family IN LISTS PQCPP_BORROWS_FOR_${backend})
      list(FILTER sources EXCLUDE REGEX "/(src/${PQCPP_${family}_FOLDER}/|kernels/${family}_)[^/]*$")
    endforeach()
    if(backend MATCHES "avx512|neon")  # They borrow the prime curves: see common/curves/curve.h.
      list(FILTER sources EXCLUDE REGEX "/(src/common/curves/prime/|kernels/prime_)[^/]*$")
    endif()
    add_library(${target}_${backend} OBJECT ${sources})
    pqcpp_internal_settings(${target}_${backend})
    target_compile_definitions(${target}_${backend} PRIVATE PQCPP_TARGET_${macro})
    target_compile_options(${target}_${backend} PRIVATE ${PQCPP_${backend}_OPTIONS} ${PQCPP_VECTORISER_OPTIONS})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${backend}>)
  endforeach()
endfunction()
