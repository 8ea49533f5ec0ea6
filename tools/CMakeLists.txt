find_package(CLI11 CONFIG)
if(NOT CLI11_FOUND)
  message(FATAL_ERROR "The pqcpp command needs CLI11 (Debian: libcli11-dev). "
    "For the library alone, set PQCPP_BUILD_COMMAND=OFF and BUILD_TESTING=OFF.")
endif()

# The library does the work. CLI11 is slow to compile, and parsing is instant anyway.
file(GLOB parsing CONFIGURE_DEPENDS argument*.cpp syntax.cpp)
add_library(pqcpp_arguments OBJECT ${parsing})
pqcpp_settings(pqcpp_arguments)
pqcpp_unite(pqcpp_arguments parsing ${parsing})
target_link_libraries(pqcpp_arguments PRIVATE pqcpp_kat CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/system_[a-z]+\\.cpp$")
list(REMOVE_ITEM sources ${parsing})
add_executable(pqcpp_command ${sources} $<IF:$<PLATFORM_ID:Windows>,system_windows.cpp,system_posix.cpp>)
pqcpp_unite(pqcpp_command commands ${sources})
if(NOT MSVC)
  target_compile_options(pqcpp_arguments PRIVATE -O0)
  target_compile_options(pqcpp_command PRIVATE $<$<CONFIG:Release>:-Og>)
endif()
target_include_directories(pqcpp_command PRIVATE "${PROJECT_SOURCE_DIR}/src")  # For encoding/text.h.
pqcpp_settings(pqcpp_command)
set_target_properties(pqcpp_command PROPERTIES OUTPUT_NAME pqcpp RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(pqcpp_command PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(pqcpp_command PRIVATE pqcpp_arguments pqcpp_kat)

# The command writes its own man page and completions, which a cross build cannot have it do.
if(PQCPP_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  set(run ${CMAKE_COMMAND} -E env --unset=PQCPP_BACKEND $<TARGET_FILE:pqcpp_command>)
  add_custom_command(TARGET pqcpp_command POST_BUILD VERBATIM
    COMMAND ${run} manual > pqcpp.1
    COMMAND ${run} completion bash > pqcpp.bash
    COMMAND ${run} completion zsh > _pqcpp
    BYPRODUCTS pqcpp.1 pqcpp.bash _pqcpp)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/pqcpp.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT command)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/pqcpp.bash" RENAME pqcpp
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" COMPONENT command)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_pqcpp" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" COMPONENT command)
endif()
