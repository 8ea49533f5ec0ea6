# 64-bit Arm Linux: Raspberry Pi 3 and later, and servers. One binary serves them all.
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triplet aarch64-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
