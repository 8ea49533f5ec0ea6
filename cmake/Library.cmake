# How the project's own code is compiled, and the library itself.

# The cores need no C++ run-time library, and the linker can drop each function of theirs. But a
# sanitizer checks their objects' types, and brings that library anyway.
set(PQCPP_FREESTANDING_OPTIONS "")
set(PQCPP_CALLER_OPTIONS "")
if(NOT MSVC)
  set(PQCPP_FREESTANDING_OPTIONS -fno-exceptions -ffunction-sections -fdata-sections)
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    list(APPEND PQCPP_FREESTANDING_OPTIONS -fno-rtti)
    set(PQCPP_CALLER_OPTIONS -fno-sanitize=vptr)  # A parent project may turn it on in another way.
  endif()
endif()

# pqcpp_settings(<target>): the language and warnings of everything in this project.
function(pqcpp_settings target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wvla
      $<$<BOOL:${PQCPP_WERROR}>:-Werror>)
  endif()
endfunction()

# pqcpp_internal_settings(<target>): for code that includes headers from src/.
function(pqcpp_internal_settings target)
  pqcpp_settings(${target})
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Generic)  # Firmware has no loader.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  endif()
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE "PQCPP_BUILT_BACKENDS=${PQCPP_BUILT_BACKENDS}"
    $<$<BOOL:${PQCPP_TAINT_CHECK}>:PQCPP_TAINT_CHECK> $<$<BOOL:${PQCPP_LOW_MEMORY}>:PQCPP_LOW_MEMORY>)
  # A parent project without a build type would get a library that is dozens of times slower.
  if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  endif()
endfunction()

# pqcpp_precompile(<target> [<header>...]): those, and the headers that take most of the time of
# compiling a hosted source. CMAKE_DISABLE_PRECOMPILE_HEADERS=ON does without.
function(pqcpp_precompile target)
  target_precompile_headers(${target} PRIVATE <cryptopp/asn.h> <cryptopp/cryptlib.h> <cryptopp/filters.h>
    <cryptopp/secblock.h> <algorithm> <array> <functional> <memory> <optional> <span> <sstream> ${ARGN})
endfunction()

# pqcpp_unite(<target> <unit> <source>...): compiles those as one, in half the time. It is for sources
# that a program links together anyway. CMAKE_DISABLE_PRECOMPILE_HEADERS=ON does without this too.
function(pqcpp_unite target unit)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${unit})
  endif()
endfunction()

# pqcpp_glob(<variable> <folder of src/>...)
function(pqcpp_glob variable)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The freestanding sources that are compiled once, and those compiled for each back end.
pqcpp_glob(PQCPP_BASE_SOURCES common/base)
set(family_folders "")
set(PQCPP_HOSTED_FAMILY_FOLDERS "")
foreach(family IN LISTS PQCPP_BUILT_FAMILIES)
  if(family IN_LIST PQCPP_HOSTED_FAMILIES)
    list(APPEND PQCPP_HOSTED_FAMILY_FOLDERS ${PQCPP_${family}_FOLDER})
  else()
    list(APPEND family_folders ${PQCPP_${family}_FOLDER})
  endif()
endforeach()
pqcpp_glob(PQCPP_BACKEND_SOURCES common/* common/curves/prime ${family_folders})
list(REMOVE_ITEM PQCPP_BACKEND_SOURCES ${PQCPP_BASE_SOURCES})

# pqcpp_common_part(<pattern> <user>...): those sources of src/common are compiled only if one of
# the users is. That is a family, "hosted" for the C++ API, or "tests" for them and the benchmark.
set(built_users ${PQCPP_BUILT_FAMILIES})
if(NOT PQCPP_CORE_ONLY)
  list(APPEND built_users hosted)
  if((PROJECT_IS_TOP_LEVEL AND BUILD_TESTING) OR PQCPP_BUILD_BENCHMARK)
    list(APPEND built_users tests)
  endif()
endif()
function(pqcpp_common_part pattern)
  foreach(user IN LISTS ARGN)
    if(user IN_LIST built_users)
      return()
    endif()
  endforeach()
  list(FILTER PQCPP_BACKEND_SOURCES EXCLUDE REGEX "/src/common/${pattern}")
  set(PQCPP_BACKEND_SOURCES ${PQCPP_BACKEND_SOURCES} PARENT_SCOPE)
endfunction()
pqcpp_common_part(aes/haraka slhdsa tests)
pqcpp_common_part(chacha/ falcon hosted)
pqcpp_common_part(curves/ hybrid composite hosted)
pqcpp_common_part(curves/prime/ hybrid composite tests)
pqcpp_common_part(gf2/ bike hqc)
pqcpp_common_part(merkle/ slhdsa lms xmss)
pqcpp_common_part(rsa/ composite tests)
pqcpp_common_part(sort/ haetae mceliece ntru ntruprime tests)

# pqcpp_add_cores(<target>): adds the freestanding layers to a library.
function(pqcpp_add_cores name)
  target_sources(${name} PRIVATE ${PQCPP_BASE_SOURCES})
  pqcpp_internal_settings(${name})
  pqcpp_backend_sources(${name} ${PQCPP_BACKEND_SOURCES})
  list(GET PQCPP_BACKENDS 0 first)  # The tables are compiled once, with its precompiled header.
  target_sources(${name}_${first} PRIVATE ${PQCPP_TABLE_SOURCES})
  foreach(backend IN LISTS PQCPP_BACKENDS)
    target_compile_options(${name}_${backend} PRIVATE ${PQCPP_FREESTANDING_OPTIONS})
    target_precompile_headers(${name}_${backend} PRIVATE <algorithm> <array> <bit> <cstring> <memory>
      <optional> <span> <string_view> <utility> [["common/base/constant_time.h"]] [["core/table.h"]])
    if(backend MATCHES "^avx")
      target_precompile_headers(${name}_${backend} PRIVATE <immintrin.h>)
    endif()
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # Scheduling before register allocation triples the spills.
    set_source_files_properties("${PROJECT_SOURCE_DIR}/src/common/keccak/permutation.cpp"
      PROPERTIES COMPILE_OPTIONS -fno-schedule-insns SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

# pqcpp_export(<library> <version script of cmake/>): its headers, and the symbols of a shared one.
function(pqcpp_export name script)
  target_include_directories(${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PQCPP_GENERATED}")
  get_target_property(type ${name} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    # Programs keep compiling from release to release, but before 1.0 they must be rebuilt.
    set_target_properties(${name} PROPERTIES DEFINE_SYMBOL PQCPP_BUILDING_SHARED
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_definitions(${name} INTERFACE PQCPP_SHARED)
    if(UNIX AND NOT APPLE)
      set(exports "${PROJECT_SOURCE_DIR}/cmake/${script}")
      target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}")
      set_target_properties(${name} PROPERTIES LINK_DEPENDS "${exports}")
    endif()
  endif()
endfunction()

# pqcpp_add_library(<name> [STATIC | SHARED])
function(pqcpp_add_library name)
  find_package(Threads REQUIRED)
  # The protocols find their KEMs in the registry, so they build whatever the families are.
  pqcpp_glob(hosted_sources encoding keyfile api state registry protocols/* ${PQCPP_HOSTED_FAMILY_FOLDERS})
  add_library(${name} ${ARGN} ${hosted_sources} ${PQCPP_HOSTED_TABLE_SOURCES} ${PQCPP_ACCESSOR_SOURCES})
  pqcpp_add_cores(${name})
  target_compile_options(${name} PRIVATE ${PQCPP_CALLER_OPTIONS})
  pqcpp_precompile(${name})
  foreach(folder state protocols/hpke protocols/age protocols/x509 protocols/cms)
    pqcpp_glob(sources ${folder})
    list(FILTER sources EXCLUDE REGEX "_(posix|windows)\\.cpp$")
    cmake_path(GET folder FILENAME unit)
    pqcpp_unite(${name} ${unit} ${sources})
  endforeach()
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")  # Every program links these, and they have no hot loop.
    pqcpp_glob(key_files encoding keyfile)
    list(FILTER key_files EXCLUDE REGEX "/(base64|password|text)\\.cpp$")
    set_source_files_properties(${key_files} "${PROJECT_SOURCE_DIR}/src/api/key_loading.cpp"
      PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os> SKIP_PRECOMPILE_HEADERS ON)
  endif()
  set_source_files_properties(${PQCPP_BASE_SOURCES} ${PQCPP_ACCESSOR_SOURCES}
    "${PROJECT_SOURCE_DIR}/src/state/durable_file_windows.cpp"  # Its macros come first.
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

  target_compile_features(${name} PUBLIC cxx_std_17)
  target_link_libraries(${name} PUBLIC cryptopp::cryptopp PRIVATE Threads::Threads)
  pqcpp_export(${name} exports.map)
endfunction()
