# A boot verifier and an image for it. docs/firmware.md has the commands.
cmake_minimum_required(VERSION 3.21)
project(boot LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  set(PQCPP_FAMILIES dilithium CACHE STRING "")
  add_subdirectory(../.. pqcpp)
endif()

set(BOOT_PUBLIC_KEY "" CACHE FILEPATH "An ML-DSA-65 key from `pqcpp pubkey --raw`")
if(NOT EXISTS "${BOOT_PUBLIC_KEY}")
  message(FATAL_ERROR "Set BOOT_PUBLIC_KEY to the full path of a key from `pqcpp pubkey --raw`")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${BOOT_PUBLIC_KEY}")
file(READ "${BOOT_PUBLIC_KEY}" key HEX)
string(REGEX REPLACE ".." "0x\\0," key "${key}")
file(CONFIGURE OUTPUT public_key.inc CONTENT "${key}\n")

# The C driver adds no C++ run-time library, and CMake is not to add it either.
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")

# boot_program(<name> <address in flash>)
function(boot_program name address)
  add_executable(${name} ${name}.c board.c)
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINKER_LANGUAGE C)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion)
  target_link_options(${name} PRIVATE -nostartfiles "LINKER:--defsym=flashStart=${address},--defsym=ramBytes=64K"
    "LINKER:--script=${CMAKE_CURRENT_SOURCE_DIR}/board.ld")
endfunction()

boot_program(verifier 0)
target_include_directories(verifier PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(verifier PRIVATE pqcpp::core)

boot_program(application 0x200000)
add_custom_command(TARGET application POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" -O binary application.elf application.bin)
