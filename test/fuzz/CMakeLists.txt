# ./dev fuzz runs this program.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(parsers digest_files.cpp file_kinds.cpp raw_keys.cpp)  # The command's own.
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/tools/")
set_source_files_properties(${parsers} PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src")
add_executable(fuzz ${sources} ${parsers})
pqcpp_settings(fuzz)
target_link_libraries(fuzz PRIVATE pqcpp_kat pqcpp_quirks)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
# A parser inside a core has no public interface of its own.
set_source_files_properties(cms_encodings.cpp curves.cpp haetae.cpp state.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src"
  COMPILE_DEFINITIONS "PQCPP_BUILT_BACKENDS=${PQCPP_BUILT_BACKENDS}")
set_source_files_properties(x509.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src"
  COMPILE_DEFINITIONS "PQCPP_X509_FIXTURES=\"${PROJECT_SOURCE_DIR}/test/x509/fixtures\"")
