cmake_minimum_required(VERSION 3.21)
project(examples LANGUAGES C CXX)
enable_testing()
find_package(pqcpp REQUIRED)

add_executable(from_cxx ../../../examples/key_exchange.cpp)
target_link_libraries(from_cxx PRIVATE pqcpp::pqcpp)
add_test(NAME from_cxx COMMAND from_cxx)

add_executable(from_c ../../../examples/c/key_exchange.c)
target_link_libraries(from_c PRIVATE pqcpp::core)
add_test(NAME from_c COMMAND from_c)
