# Tests that take too long for every run. Only `ctest -C Slow` sees them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
  return()
endif()

foreach(program large_stream large_file)
  add_executable(${program} ${program}.cpp)
  pqcpp_settings(${program})
  target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${program} PRIVATE pqcpp)
endforeach()

pqcpp_add_test(slow.large_stream large_stream)
# One set for each other way in which a message is hashed.
foreach(scheme Dilithium2 Falcon-512 SLH-DSA-SHA2-128f SLH-DSA-SHAKE-128f Rainbow-I-Classic)
  pqcpp_add_test(slow.large_file.${scheme} large_file ${scheme})
endforeach()
