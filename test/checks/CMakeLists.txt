# Checks of the tree and of the object code.
pqcpp_python_test(checks.layering layering.py "${PROJECT_SOURCE_DIR}")

# Sanitizers, and the standard library without optimisation, divide public numbers.
if(CMAKE_OBJDUMP AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  add_library(planted_division OBJECT planted_division.cpp)
  pqcpp_settings(planted_division)
  pqcpp_python_test(checks.divisions divisions.py "${CMAKE_OBJDUMP}" ${core_objects})
  pqcpp_python_test(checks.divisions.planted divisions.py "${CMAKE_OBJDUMP}" $<TARGET_OBJECTS:planted_division>)
  set_tests_properties(checks.divisions.planted PROPERTIES PASS_REGULAR_EXPRESSION "plantedDivision.* divides")
endif()

if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
  pqcpp_python_test(checks.exports exports.py "${CMAKE_NM}" $<TARGET_FILE:pqcpp>)
endif()
