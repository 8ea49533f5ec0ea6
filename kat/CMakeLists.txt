# The tables are compiled in, so that an installed command needs no data file.
file(GLOB_RECURSE tables CONFIGURE_DEPENDS digests/*.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS acvp.tsv ${tables})
set(rows "")
foreach(table IN LISTS tables)
  file(STRINGS "${table}" lines REGEX "^[^\t]+\t[0-9]")
  list(APPEND rows "${lines}")
endforeach()
list(TRANSFORM rows REPLACE "^([^\t]+)\t([0-9]+)\t([0-9a-f]+)\t[0-9]+\t([0-9]+)\t[0-9]+\t([^\t]+)\t.*"
  "Digest{\"\\1\", \\2, \"\\3\", \"\\5\", \\4},")
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT digests.inc CONTENT "${rows}\n")

file(STRINGS acvp.tsv rows REGEX "^[^\t]+\t(keyGen|sigGen)\t")
list(TRANSFORM rows REPLACE "\t-" "\t")
list(TRANSFORM rows REPLACE "\t" "\", \"")
list(TRANSFORM rows REPLACE "(.+)" "AcvpCase{\"\\1\"},")
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT acvp.inc CONTENT "${rows}\n")

add_library(pqcpp_kat STATIC acvp.cpp digests.cpp drbg.cpp generate.cpp generator.cpp records.cpp verify.cpp)
# The reader of text is no part of the public API, and a shared library hides it.
target_sources(pqcpp_kat PRIVATE "${PROJECT_SOURCE_DIR}/src/encoding/text.cpp")
set_source_files_properties(records.cpp "${PROJECT_SOURCE_DIR}/src/encoding/text.cpp"
  PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src")
pqcpp_settings(pqcpp_kat)
if(NOT PQCPP_WIDE_CHECK)  # That one lends it the library's.
  pqcpp_precompile(pqcpp_kat)
endif()
target_include_directories(pqcpp_kat PUBLIC "${PROJECT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(pqcpp_kat PUBLIC pqcpp)
