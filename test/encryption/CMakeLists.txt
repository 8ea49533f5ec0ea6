# HPKE and age. Their tests need X-Wing.
if(NOT hybrid IN_LIST PQCPP_BUILT_FAMILIES)
  pqcpp_skipped_test(encryption "it needs the family hybrid")
  return()
endif()

pqcpp_gtest(encryption age_keyring_test.cpp age_test.cpp hpke_psk_test.cpp hpke_test.cpp)
target_compile_definitions(encryption_test PRIVATE
  PQCPP_ENCRYPTION_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

if(PQCPP_VECTORS)
  find_package(nlohmann_json CONFIG REQUIRED)
  target_sources(encryption_test PRIVATE vectors_test.cpp)
  target_link_libraries(encryption_test PRIVATE nlohmann_json::nlohmann_json)
  target_compile_definitions(encryption_test PRIVATE PQCPP_EXAMPLE_KEYS="${PQCPP_VECTORS}/keys")
  file(ARCHIVE_EXTRACT INPUT "${PQCPP_VECTORS}/age/cctv.tar.xz" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/cctv")
  target_sources(encryption_test PRIVATE age_conformance_test.cpp)
  target_compile_definitions(encryption_test PRIVATE
    PQCPP_AGE_CONFORMANCE="${CMAKE_CURRENT_BINARY_DIR}/cctv/testdata")
else()
  pqcpp_skipped_test(encryption.AgeConformance "set PQCPP_VECTORS to a folder of official vectors")
  pqcpp_skipped_test(encryption.Vectors "set PQCPP_VECTORS to a folder of official vectors")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  add_executable(large_age_stream large_age_stream.cpp)
  pqcpp_settings(large_age_stream)
  target_include_directories(large_age_stream PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(large_age_stream PRIVATE pqcpp)
  pqcpp_add_test(slow.large_age_stream large_age_stream)
endif()
