# Checks of the tree and of the object code.
pqcpp_python_test(checks.layering layering.py "${PROJECT_SOURCE_DIR}")

# What the checks of the object code read.
add_custom_target(object_checks)
add_dependencies(object_checks pqcpp)

# Sanitizers, and the standard library without optimisation, divide public numbers.
if(CMAKE_OBJDUMP AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  add_library(planted_division OBJECT planted_division.cpp)
  pqcpp_settings(planted_division)
  add_dependencies(object_checks planted_division)
  pqcpp_python_test(checks.divisions divisions.py "${CMAKE_OBJDUMP}" ${core_objects})
  pqcpp_python_test(checks.divisions.planted divisions.py "${CMAKE_OBJDUMP}" $<TARGET_OBJECTS:planted_division>)
  set_tests_properties(checks.divisions.planted PROPERTIES PASS_REGULAR_EXPRESSION "plantedDivision.* divides")
endif()

# With such flags the user has raised the baseline.
if(CMAKE_OBJDUMP AND avx2 IN_LIST PQCPP_BACKENDS AND NOT CMAKE_CXX_FLAGS MATCHES "-m(arch|avx|bmi|popcnt|sse4)")
  add_library(planted_avx OBJECT planted_avx.cpp)
  pqcpp_internal_settings(planted_avx)
  add_dependencies(object_checks planted_avx)
  pqcpp_python_test(checks.avx_containment avx_containment.py "${CMAKE_OBJDUMP}" $<TARGET_OBJECTS:pqcpp> ${core_objects})
  pqcpp_python_test(checks.avx_containment.planted avx_containment.py "${CMAKE_OBJDUMP}" $<TARGET_OBJECTS:planted_avx>)
  set_tests_properties(checks.avx_containment.planted PROPERTIES PASS_REGULAR_EXPRESSION "plantedAvx.* needs AVX2")
endif()

if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
  pqcpp_python_test(checks.exports exports.py "${CMAKE_NM}" $<TARGET_FILE:pqcpp>)
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT PQCPP_TAINT_CHECK)
  pqcpp_python_test(checks.finding_cryptopp finding_cryptopp.py "${CMAKE_COMMAND}" "${CMAKE_GENERATOR}"
    "${PROJECT_SOURCE_DIR}/cmake")
endif()
