# 32-bit Arm Linux with hard floating point (Debian's armhf): Raspberry Pi 2.
set(CMAKE_SYSTEM_PROCESSOR arm)
set(triplet arm-linux-gnueabihf)
set(CMAKE_CXX_FLAGS_INIT "-mcpu=cortex-a7 -mfpu=neon-vfpv4 -Wno-psabi")
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
