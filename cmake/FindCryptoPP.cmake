# Finds Crypto++ and defines cryptopp::cryptopp, unless the project already has that target.
#
# Tries its CMake package (conda-forge, vcpkg), then pkg-config under the three names that
# distributions use, then the library itself. Set CryptoPP_ROOT to point to another copy.
# CryptoPP_PKG_CONFIG_NAME is the module that pkg-config knows, if any.
include(FindPackageHandleStandardArgs)

if(NOT TARGET cryptopp::cryptopp)
  find_package(cryptopp CONFIG QUIET)
endif()
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_search_module(PC_CryptoPP QUIET libcrypto++ libcryptopp cryptopp)
  set(CryptoPP_PKG_CONFIG_NAME "${PC_CryptoPP_MODULE_NAME}")
endif()
if(TARGET cryptopp::cryptopp)
  set(CryptoPP_FOUND TRUE)
  return()
endif()

find_path(CryptoPP_INCLUDE_DIR cryptopp/cryptlib.h HINTS ${PC_CryptoPP_INCLUDE_DIRS} ${PC_CryptoPP_INCLUDEDIR})
find_library(CryptoPP_LIBRARY NAMES cryptopp crypto++ NAMES_PER_DIR HINTS ${PC_CryptoPP_LIBRARY_DIRS})
mark_as_advanced(CryptoPP_INCLUDE_DIR CryptoPP_LIBRARY)

if(EXISTS "${CryptoPP_INCLUDE_DIR}/cryptopp/config_ver.h")
  file(STRINGS "${CryptoPP_INCLUDE_DIR}/cryptopp/config_ver.h" CryptoPP_VERSION
    REGEX "^#define CRYPTOPP_(MAJOR|MINOR|REVISION) ")
  list(TRANSFORM CryptoPP_VERSION REPLACE "[^0-9]" "")
  list(JOIN CryptoPP_VERSION "." CryptoPP_VERSION)
endif()

find_package_handle_standard_args(CryptoPP
  REQUIRED_VARS CryptoPP_LIBRARY CryptoPP_INCLUDE_DIR CryptoPP_VERSION
  VERSION_VAR CryptoPP_VERSION
  REASON_FAILURE_MESSAGE "Install Crypto++ 8.7 or later (Debian: libcrypto++-dev), or set CryptoPP_ROOT.")

if(CryptoPP_FOUND)
  add_library(cryptopp::cryptopp UNKNOWN IMPORTED)
  set_target_properties(cryptopp::cryptopp PROPERTIES
    IMPORTED_LOCATION "${CryptoPP_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${CryptoPP_INCLUDE_DIR}"
    INTERFACE_COMPILE_OPTIONS "${PC_CryptoPP_CFLAGS_OTHER}")
endif()
