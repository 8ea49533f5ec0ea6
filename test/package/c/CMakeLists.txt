# A project outside the checkout that has no C++ compiler. run.sh builds it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

find_package(pqcpp 0.1 REQUIRED COMPONENTS core)
add_executable(consumer key_exchange.c)
target_link_libraries(consumer PRIVATE pqcpp::core)
