# The programs that scripts/wide.sh runs. The library has the wide back end alone.
find_package(GTest CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_executable(wide_known_answers known_answers.cpp)
pqcpp_internal_settings(wide_known_answers)
pqcpp_backend_sources(wide_known_answers widths.cpp)
target_link_libraries(wide_known_answers PRIVATE pqcpp_kat Threads::Threads)

# The kernels' own tests. Known answers do not reach these two ciphers' modes.
set(cipher_tests "${PROJECT_SOURCE_DIR}/test/kernels/aes_test.cpp" "${PROJECT_SOURCE_DIR}/test/kernels/chacha_test.cpp")
file(GLOB kernel_tests CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/test/kernels/*.cpp")
list(REMOVE_ITEM kernel_tests ${cipher_tests})
list(FILTER kernel_tests EXCLUDE REGEX "_trace_test")  # It needs the official vectors unpacked.
foreach(family IN LISTS PQCPP_OMITTED_FAMILIES)
  list(FILTER kernel_tests EXCLUDE REGEX "/${family}_[^/]*$")
endforeach()

add_library(wide_support STATIC ../support/backend_test.cpp ../support/small_stack.cpp ../support/support.cpp)
pqcpp_internal_settings(wide_support)
target_compile_definitions(wide_support PUBLIC PQCPP_FIXTURES="${PROJECT_SOURCE_DIR}/test/fixtures")
target_link_libraries(wide_support PUBLIC pqcpp_kat GTest::gtest_main Threads::Threads)
foreach(group cipher kernel)
  add_executable(wide_${group}s)
  pqcpp_backend_sources(wide_${group}s ${${group}_tests})
  target_link_libraries(wide_${group}s_wide PRIVATE wide_support)
  target_link_libraries(wide_${group}s PRIVATE wide_support)
endforeach()

# Most of the build's time would go to the code around the kernels. So only they are optimised, the
# protocols are left out, the generated sources are joined, and shared headers are parsed once.
target_compile_options(pqcpp_wide PRIVATE -O1)
pqcpp_glob(protocols protocols/*)
set_source_files_properties(${protocols} TARGET_DIRECTORY pqcpp PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(${PQCPP_ACCESSOR_SOURCES} TARGET_DIRECTORY pqcpp
  PROPERTIES UNITY_GROUP tables)
set_target_properties(pqcpp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_precompile_headers(pqcpp PRIVATE <algorithm> <functional> <optional> <span> <cryptopp/asn.h>
  <cryptopp/filters.h>)
set_target_properties(pqcpp_kat PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_precompile_headers(pqcpp_kat REUSE_FROM pqcpp)
