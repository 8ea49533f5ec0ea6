# Tests that take too long for every run. Only `ctest -C Slow` sees them.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND ML-DSA-65 IN_LIST schemes)
  add_executable(large_stream large_stream.cpp)
  pqcpp_settings(large_stream)
  target_link_libraries(large_stream PRIVATE pqcpp)
  add_test(NAME slow.large_stream COMMAND large_stream CONFIGURATIONS Slow)
endif()
