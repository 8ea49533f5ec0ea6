# find_package(pqcpp) defines pqcpp::pqcpp, which brings Crypto++ with it.
cmake_policy(SET CMP0074 NEW)
set(_pqcpp_users_root "${CryptoPP_ROOT}")
if(NOT CryptoPP_ROOT AND NOT DEFINED ENV{CryptoPP_ROOT} AND IS_DIRECTORY "@CryptoPP_SEARCHED_ROOT@")
  set(CryptoPP_ROOT "@CryptoPP_SEARCHED_ROOT@")  # The copy that pqcpp was built with.
endif()
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(CryptoPP 8.7 QUIET MODULE)
list(POP_FRONT CMAKE_MODULE_PATH)
set(CryptoPP_ROOT "${_pqcpp_users_root}")
if(NOT CryptoPP_FOUND)
  set(pqcpp_FOUND FALSE)
  set(pqcpp_NOT_FOUND_MESSAGE
    "pqcpp needs Crypto++ 8.7 or later. Install it (Debian: libcrypto++-dev), or set CryptoPP_ROOT.")
  return()
endif()
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/pqcppTargets.cmake")
