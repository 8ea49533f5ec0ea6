# What the Linux toolchain files share: Debian's cross compiler for `triplet`, and QEMU to run its
# programs. Give the folder that holds the target's Crypto++ as CMAKE_FIND_ROOT_PATH.
set(CMAKE_SYSTEM_NAME Linux)
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER ${triplet}-g++)
endif()
set(CMAKE_CXX_COMPILER_TARGET ${triplet})  # For Clang.
set(CMAKE_LIBRARY_ARCHITECTURE ${triplet})
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR} -L /usr/${triplet})
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")
