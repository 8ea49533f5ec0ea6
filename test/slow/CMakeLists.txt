# Tests that take too long for every run. Only `ctest -C Slow` sees them.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND ML-DSA-65 IN_LIST schemes)
  add_executable(large_stream large_stream.cpp)
  pqcpp_settings(large_stream)
  target_include_directories(large_stream PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(large_stream PRIVATE pqcpp)
  pqcpp_add_test(slow.large_stream large_stream)
endif()
