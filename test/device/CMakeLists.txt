# The parts from which scripts/m4/ links a program for each parameter set.
enable_language(C)

set(warnings -Wall -Wextra -Wconversion -Werror)
set(board "${PROJECT_SOURCE_DIR}/examples/boot")

# A regular expression for the sources that no program of this run links.
if(DEVICE_UNUSED_SOURCES)
  list(FILTER PQCPP_BACKEND_SOURCES INCLUDE REGEX "/src/(${DEVICE_UNUSED_SOURCES})")
  set_source_files_properties(${PQCPP_BACKEND_SOURCES} TARGET_DIRECTORY pqcpp_core PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Only these two families borrow portable code for neon. Without it, choosing that back end crashes.
if(PQCPP_IS_AARCH64 AND hybrid IN_LIST PQCPP_OMITTED_FAMILIES AND tiger IN_LIST PQCPP_OMITTED_FAMILIES)
  set_target_properties(pqcpp_core_portable PROPERTIES SOURCES "${PQCPP_TABLE_SOURCES}")
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--warn-unresolved-symbols")
endif()

# device_part(<name> <source> [<definition>])
function(device_part name source)
  add_library(${name} STATIC "${source}")
  target_compile_options(${name} PRIVATE ${warnings})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE . "${board}")
endfunction()

if(PQCPP_TAINT_CHECK)
  foreach(suffix "" ${PQCPP_BACKENDS})
    string(JOIN _ target pqcpp_core ${suffix})
    target_include_directories(${target} BEFORE PRIVATE trace)
  endforeach()
  device_part(traced trace/traced.c)
  device_part(traced_branch trace/traced.c PLANT_BRANCH)
  device_part(traced_address trace/traced.c PLANT_ADDRESS)
else()
  device_part(server server.c)
  device_part(planted planted.cpp)
  target_sources(planted PRIVATE ../checks/planted_division.cpp)
  target_compile_options(planted PRIVATE -fexceptions -fno-math-errno)
endif()

separate_arguments(command UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
list(PREPEND command "${CMAKE_C_COMPILER}" -Os ${warnings} "-I${PROJECT_SOURCE_DIR}/include"
  "-L${PROJECT_BINARY_DIR}" "-L${CMAKE_CURRENT_BINARY_DIR}" ${PQCPP_DROP_UNUSED})
list(JOIN command "\n" command)
file(CONFIGURE OUTPUT link_command.txt CONTENT "${command}\n")

if(NOT PQCPP_IS_AARCH64)
  device_part(board "${board}/board.c")
endif()
if(BOOT_PUBLIC_KEY)
  add_subdirectory("${board}" boot EXCLUDE_FROM_ALL)
endif()
