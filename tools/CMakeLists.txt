find_package(CLI11 CONFIG)
if(NOT CLI11_FOUND)
  message(FATAL_ERROR "The pqcpp command needs CLI11 (Debian: libcli11-dev). "
    "For the library alone, set PQCPP_BUILD_COMMAND=OFF and BUILD_TESTING=OFF.")
endif()

add_executable(pqcpp_command main.cpp kat_command.cpp list_command.cpp progress.cpp system_posix.cpp)
pqcpp_settings(pqcpp_command)
set_target_properties(pqcpp_command PROPERTIES OUTPUT_NAME pqcpp RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(pqcpp_command PRIVATE PQCPP_VERSION="${PROJECT_VERSION}")
target_link_libraries(pqcpp_command PRIVATE pqcpp_kat CLI11::CLI11)
