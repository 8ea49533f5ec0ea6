# find_package(pqcpp) defines pqcpp::pqcpp, which brings Crypto++ with it.
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(CryptoPP 8.7 QUIET MODULE)
list(POP_FRONT CMAKE_MODULE_PATH)
if(NOT CryptoPP_FOUND)
  set(pqcpp_FOUND FALSE)
  set(pqcpp_NOT_FOUND_MESSAGE
    "pqcpp needs Crypto++ 8.7 or later. Install it (Debian: libcrypto++-dev), or set CryptoPP_ROOT.")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/pqcppTargets.cmake")
