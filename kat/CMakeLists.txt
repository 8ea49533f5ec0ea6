# The tables are compiled in, so that an installed command needs no data file.
file(GLOB_RECURSE tables CONFIGURE_DEPENDS digests/*.tsv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS acvp.tsv stateful.tsv ${tables})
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

file(STRINGS stateful.tsv rows REGEX "^[^\t]+\t[^\t]+\t[0-9]")
list(TRANSFORM rows REPLACE "^([^\t]+)\t([^\t]+)\t([0-9]+)\t([^\t]+)\t([^\t]+)\t([^\t]+)\t.*"
  "StatefulCase{\"\\1\", \"\\2\", \\3U, \"\\4\", \"\\5\", \"\\6\"},")
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT stateful.inc CONTENT "${rows}\n")

# The reader of text is no part of the public API, and a shared library hides it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pqcpp_kat STATIC ${sources} "${PROJECT_SOURCE_DIR}/src/encoding/text.cpp")
pqcpp_settings(pqcpp_kat)
pqcpp_unite(pqcpp_kat kat ${sources})
target_include_directories(pqcpp_kat PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(pqcpp_kat PUBLIC "${PROJECT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(pqcpp_kat PUBLIC pqcpp)
