# Links a program to LIBRARY, a static pqcpp that another compiler built.
cmake_minimum_required(VERSION 3.21)
project(other_compiler CXX)
set(root "${PROJECT_SOURCE_DIR}/../../..")
list(APPEND CMAKE_MODULE_PATH "${root}/cmake")
find_package(CryptoPP REQUIRED)

add_executable(program ../public_headers.cpp)
target_compile_features(program PRIVATE cxx_std_17)
target_include_directories(program PRIVATE "${root}/include")
target_link_libraries(program PRIVATE "${LIBRARY}" cryptopp::cryptopp)
