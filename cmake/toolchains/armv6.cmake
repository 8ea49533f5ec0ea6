# 32-bit Arm Linux with the soft floating-point ABI (Debian's armel): Raspberry Pi 1 and Zero.
set(CMAKE_SYSTEM_PROCESSOR arm)
set(triplet arm-linux-gnueabi)
set(CMAKE_CXX_FLAGS_INIT "-mcpu=arm1176jzf-s -mfloat-abi=softfp -Wno-psabi")
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
