# 64-bit Windows with MinGW-w64, and Wine to run its programs. Give the folder that holds the
# target's Crypto++ as CMAKE_FIND_ROOT_PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)  # The other variant lacks std::thread.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SYSTEM_PREFIX_PATH /usr)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")
