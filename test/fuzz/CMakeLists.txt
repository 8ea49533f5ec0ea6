# ./dev fuzz runs this program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz ${sources})
pqcpp_settings(fuzz)
target_link_libraries(fuzz PRIVATE pqcpp_kat pqcpp_quirks)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
# A parser inside a core has no public interface of its own.
set_source_files_properties(haetae.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src")
