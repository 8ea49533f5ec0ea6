# docs/testing.md describes each group. A source file in a group's folder joins it by being there.
if(PQCPP_WIDE_CHECK)
  add_subdirectory(wide)
  return()
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)

# pqcpp_python_test(<name> <script> <argument>...)
function(pqcpp_python_test name script)
  if(Python3_FOUND)
    add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  else()
    pqcpp_skipped_test(${name} "it needs Python 3")
  endif()
endfunction()

function(pqcpp_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endfunction()

# pqcpp_add_test(<name> <command>...): one whose name begins with "slow." has the label "slow", and
# only `ctest -C Slow` sees it.
function(pqcpp_add_test name)
  if(name MATCHES "^slow\\.")
    add_test(NAME ${name} CONFIGURATIONS Slow COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS slow)
  else()
    add_test(NAME ${name} COMMAND ${ARGN})
  endif()
endfunction()

# pqcpp_backend_tests(<name> <command>...): <name>.<backend> for each, skipped if the CPU lacks it.
function(pqcpp_backend_tests name)
  foreach(backend IN LISTS PQCPP_BACKENDS)
    pqcpp_add_test(${name}.${backend} ${ARGN})
    set_tests_properties(${name}.${backend} PROPERTIES ENVIRONMENT PQCPP_BACKEND=${backend}
      SKIP_REGULAR_EXPRESSION "this CPU or build lacks the back end")
  endforeach()
endfunction()

add_executable(list_schemes support/list_schemes.cpp)
pqcpp_settings(list_schemes)
target_link_libraries(list_schemes PRIVATE pqcpp)

# pqcpp_scheme_tests(<variable>=<value>...): has ctest read this folder's each_scheme.cmake with
# those variables. Only a program can read the families' tables, so these tests are added that late.
function(pqcpp_scheme_tests)
  list(TRANSFORM ARGN REPLACE "^([a-z_]+)=(.*)$" "set(\\1 [[\\2]])" OUTPUT_VARIABLE settings)
  list(JOIN settings "\n" settings)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/each_scheme")
  file(GENERATE OUTPUT "${stem}-$<CONFIG>.cmake" CONTENT "cmake_policy(VERSION 3.21)
set(lister [[$<TARGET_FILE:list_schemes>]])
set(emulator [[${CMAKE_CROSSCOMPILING_EMULATOR}]])
set(backends ${PQCPP_BACKENDS})
${settings}
include([[${PROJECT_SOURCE_DIR}/test/support/schemes.cmake]])
include([[${CMAKE_CURRENT_SOURCE_DIR}/each_scheme.cmake]])
")
  set(configuration "${CMAKE_BUILD_TYPE}")
  if(CMAKE_CONFIGURATION_TYPES)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  file(WRITE "${stem}.cmake" "include(\"${stem}-${configuration}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()

set(core_objects "")
foreach(backend IN LISTS PQCPP_BACKENDS)
  list(APPEND core_objects "$<FILTER:$<TARGET_OBJECTS:pqcpp_${backend}>,EXCLUDE,cmake_pch>")
endforeach()

# Objects and not an archive, from which the linker would take none: each adds itself.
file(GLOB quirks CONFIGURE_DEPENDS quirks/*.cpp)
add_library(pqcpp_quirks OBJECT support/quirks.cpp ${quirks})
pqcpp_settings(pqcpp_quirks)
set_target_properties(pqcpp_quirks PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(pqcpp_quirks PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(pqcpp_quirks PUBLIC pqcpp)

add_subdirectory(checks)
if(PQCPP_TAINT_CHECK)
  add_subdirectory(taint)
  return()
endif()

if(NOT PQCPP_BUILD_COMMAND)
  message(FATAL_ERROR "The tests need the command: set PQCPP_BUILD_COMMAND=ON or BUILD_TESTING=OFF")
endif()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer-no-link")
  add_subdirectory(fuzz)
  return()
endif()
find_package(GTest CONFIG)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The tests need GoogleTest (Debian: libgtest-dev), or set BUILD_TESTING=OFF")
endif()
find_package(Threads REQUIRED)
include(GoogleTest)

add_library(pqcpp_test_support STATIC support/small_stack.cpp support/support.cpp)
pqcpp_settings(pqcpp_test_support)
target_compile_definitions(pqcpp_test_support PUBLIC PQCPP_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(pqcpp_test_support PUBLIC pqcpp_kat GTest::gtest_main Threads::Threads)

function(pqcpp_test_settings target)
  pqcpp_settings(${target})
  target_link_libraries(${target} PRIVATE pqcpp_test_support)
  if(NOT MSVC)  # Test code need not be fast, and this halves the time to build it.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# One precompiled header serves the groups that have no flags of their own. It is an executable's,
# since only code of the same kind can use it.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(pqcpp_test_headers "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
pqcpp_test_settings(pqcpp_test_headers)
target_precompile_headers(pqcpp_test_headers PRIVATE support/support.h)

# pqcpp_gtest(<group> [INTERNAL] [<source>...]): by default, every source in the group's folder.
# INTERNAL lets them include headers from src/.
function(pqcpp_gtest group)
  cmake_parse_arguments(PARSE_ARGV 1 is INTERNAL "" "")
  set(sources ${is_UNPARSED_ARGUMENTS})
  if(NOT sources)
    file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/test/${group}/*.cpp")
  endif()
  add_executable(${group}_test ${sources})
  pqcpp_test_settings(${group}_test)
  if(is_INTERNAL)
    pqcpp_internal_settings(${group}_test)
  else()
    target_precompile_headers(${group}_test REUSE_FROM pqcpp_test_headers)
  endif()
  if(PQCPP_OMITTED_FAMILIES)  # A suite may then have no scheme to run on.
    set(filter TEST_FILTER -GoogleTestVerification.*)
  endif()
  gtest_discover_tests(${group}_test TEST_PREFIX ${group}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES ${filter})
endfunction()

pqcpp_gtest(conformance)
pqcpp_gtest(memory)
target_sources(memory_test PRIVATE support/heap.cpp)
target_link_libraries(conformance_test PRIVATE pqcpp_quirks)
target_link_libraries(memory_test PRIVATE pqcpp_quirks)
add_subdirectory(programs)
add_subdirectory(encryption)
add_subdirectory(x509)
add_subdirectory(cms)
add_subdirectory(c)
if(lms IN_LIST PQCPP_BUILT_FAMILIES AND xmss IN_LIST PQCPP_BUILT_FAMILIES)
  pqcpp_gtest(stateful)
endif()

pqcpp_scheme_tests(command=$<TARGET_FILE:pqcpp_command> conformance=$<TARGET_FILE:conformance_test>
  memory=$<TARGET_FILE:memory_test>)

# The kernels are internal, so these link the back ends' objects and are compiled for each.
file(GLOB kernel_tests CONFIGURE_DEPENDS kernels/*.cpp)
foreach(family IN LISTS PQCPP_OMITTED_FAMILIES)
  list(FILTER kernel_tests EXCLUDE REGEX "/${family}_[^/]*$")
endforeach()
pqcpp_gtest(kernels INTERNAL support/backend_test.cpp ${PQCPP_BASE_SOURCES} ${core_objects})
pqcpp_backend_sources(kernels_test ${kernel_tests})
foreach(backend IN LISTS PQCPP_BACKENDS)
  target_link_libraries(kernels_test_${backend} PRIVATE pqcpp_test_support)
  pqcpp_precompile(kernels_test_${backend} <gtest/gtest.h> <random>)
  if(NOT MSVC)
    target_compile_options(kernels_test_${backend} PRIVATE -O1)
  endif()
endforeach()

pqcpp_add_test(slow.x25519 kernels_test --gtest_also_run_disabled_tests --gtest_filter=*Million*)

# pqcpp_command_tests(<group>): the Python scripts in that folder, which run the command.
function(pqcpp_command_tests group)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${group}/test_*.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "/test_(.*)\\.py" ".\\1" name ${script})
    pqcpp_python_test(${name} ${script} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:pqcpp_command>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/command")
  endforeach()
endfunction()

# These tests take their examples from the standard schemes, and skip a case that needs another.
set(omits_a_standard OFF)
foreach(family IN LISTS PQCPP_OMITTED_FAMILIES)
  file(STRINGS "${PROJECT_SOURCE_DIR}/src/${PQCPP_${family}_FOLDER}/parameters.h" standard_rows REGEX "Standing::kStandard")
  if(standard_rows)
    set(omits_a_standard ON)
  endif()
endforeach()
if(omits_a_standard)
  pqcpp_skipped_test(command "it needs every family that has a standard scheme")
else()
  pqcpp_command_tests(command)
endif()

# No public class has a curve alone, so a program of the tests' own makes those calls.
add_executable(curve_calls interop/curve_calls.cpp ${PQCPP_BASE_SOURCES} ${core_objects})
pqcpp_internal_settings(curve_calls)
target_link_libraries(curve_calls PRIVATE pqcpp_test_support)
pqcpp_python_test(interop.openssl_curves interop/openssl_curves.py ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:curve_calls>)
set_tests_properties(interop.openssl_curves PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/command")

if(PQCPP_OMITTED_FAMILIES)
  set(family_tests "")
  foreach(family IN LISTS PQCPP_BUILT_FAMILIES)
    file(GLOB sources CONFIGURE_DEPENDS api/${family}_*.cpp)
    list(APPEND family_tests ${sources})
  endforeach()
  if(family_tests)
    pqcpp_gtest(api ${family_tests})
  endif()
  foreach(name headers interop vectors examples)
    pqcpp_skipped_test(${name} "these name schemes of several families; set PQCPP_FAMILIES=all")
  endforeach()
  return()
endif()

pqcpp_gtest(api)

add_executable(issue_lists interop/issue_lists.cpp)
pqcpp_settings(issue_lists)
target_link_libraries(issue_lists PRIVATE pqcpp)
pqcpp_python_test(interop.openssl_lists interop/openssl_lists.py ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:issue_lists>)
set_tests_properties(interop.openssl_lists PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/command")

# The public headers under each standard that they promise.
foreach(standard 17 20 23)
  if(cxx_std_${standard} IN_LIST CMAKE_CXX_COMPILE_FEATURES)
    add_executable(headers_cxx${standard} checks/public_headers.cpp)
    pqcpp_settings(headers_cxx${standard})
    set_target_properties(headers_cxx${standard} PROPERTIES CXX_STANDARD ${standard})
    target_link_libraries(headers_cxx${standard} PRIVATE pqcpp)
    add_test(NAME headers.cxx${standard} COMMAND headers_cxx${standard})
  endif()
endforeach()
# This changes the size of Crypto++'s hashes and ciphers, so no public class may hold one.
target_compile_definitions(headers_cxx17 PRIVATE CRYPTOPP_DISABLE_ASM)

# A program from Clang, on a library from GCC.
find_program(PQCPP_CLANG clang++-19)
if(PQCPP_CLANG AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_NAME STREQUAL Linux
    AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS AND NOT BUILD_SHARED_LIBS)
  add_test(NAME headers.clang COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/checks/other_compiler" other_compiler
    --build-generator "${CMAKE_GENERATOR}"
    --build-options -DCMAKE_CXX_COMPILER=${PQCPP_CLANG} -DCMAKE_BUILD_TYPE=Release
      "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}" -DLIBRARY=$<TARGET_FILE:pqcpp>
    --test-command program)
endif()

pqcpp_command_tests(interop)
pqcpp_command_tests(manual)
pqcpp_python_test(manual.links manual/links.py "${PROJECT_SOURCE_DIR}")
pqcpp_python_test(bench.report bench/test_report.py)

add_subdirectory(slow)
add_subdirectory(vectors)
add_subdirectory("${PROJECT_SOURCE_DIR}/examples" "${PROJECT_BINARY_DIR}/examples")
