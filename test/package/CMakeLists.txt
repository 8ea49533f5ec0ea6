# A project outside the checkout. run.sh builds it against each way of getting pqcpp.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(PQCPP_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(pqcpp GIT_REPOSITORY "${PQCPP_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(pqcpp)
else()
  find_package(pqcpp 0.1 REQUIRED)
endif()

add_executable(consumer readme.cpp)
target_link_libraries(consumer PRIVATE pqcpp::pqcpp)
