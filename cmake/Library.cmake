# How the project's own code is compiled, and the library itself.

# pqcpp_settings(<target>): the language and warnings of everything in this project.
function(pqcpp_settings target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wvla
      $<$<BOOL:${PQCPP_WERROR}>:-Werror>)
  endif()
endfunction()

# pqcpp_internal_settings(<target>): for code that includes headers from src/.
function(pqcpp_internal_settings target)
  pqcpp_settings(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(${target} PRIVATE "PQCPP_BUILT_BACKENDS=${PQCPP_BACKEND_ENUMERATORS}"
    $<$<BOOL:${PQCPP_TAINT_CHECK}>:PQCPP_TAINT_CHECK>)
  # A parent project without a build type would get a library that is dozens of times slower.
  if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  endif()
endfunction()

# The sources of src/common that are compiled once, and those compiled for each back end.
file(GLOB PQCPP_COMMON_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/common/*.cpp")
file(GLOB PQCPP_COMMON_BACKEND_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/common/*/*.cpp")

# pqcpp_add_library(<name> [STATIC | SHARED])
function(pqcpp_add_library name)
  # HPKE and age find their KEMs in the registry, so they build whatever the families are.
  file(GLOB api_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/api/*.cpp"
    "${PROJECT_SOURCE_DIR}/src/hpke/*.cpp" "${PROJECT_SOURCE_DIR}/src/age/*.cpp")
  add_library(${name} ${ARGN} ${api_sources} ${PQCPP_COMMON_SOURCES})
  pqcpp_internal_settings(${name})

  # Every source of a family is compiled for each back end.
  set(backend_sources ${PQCPP_COMMON_BACKEND_SOURCES})
  set(declarations "")
  set(tags "")
  foreach(family IN LISTS PQCPP_BUILT_FAMILIES)
    file(GLOB family_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${family}/*.cpp")
    list(APPEND backend_sources ${family_sources})
    string(APPEND declarations "namespace pqcpp::${family} { struct Family; }\n")
    list(APPEND tags ${family}::Family)
  endforeach()
  pqcpp_backend_sources(${name} ${backend_sources})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # Scheduling before register allocation triples the spills.
    set_source_files_properties("${PROJECT_SOURCE_DIR}/src/common/keccak/permutation.cpp"
      PROPERTIES COMPILE_OPTIONS -fno-schedule-insns)
  endif()
  list(JOIN tags ", " tags)
  list(JOIN PQCPP_OMITTED_FAMILIES ", " omitted)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/families.h" CONTENT "#pragma once
${declarations}#define PQCPP_BUILT_FAMILIES ${tags}
#define PQCPP_OMITTED_FAMILIES \"${omitted}\"
")

  target_include_directories(${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_BINARY_DIR}/generated")
  target_compile_features(${name} PUBLIC cxx_std_17)
  target_link_libraries(${name} PUBLIC cryptopp::cryptopp)

  get_target_property(type ${name} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    # Programs keep compiling from release to release, but before 1.0 they must be rebuilt.
    set_target_properties(${name} PROPERTIES DEFINE_SYMBOL PQCPP_BUILDING_SHARED
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_definitions(${name} INTERFACE PQCPP_SHARED)
    if(UNIX AND NOT APPLE)
      set(exports "${PROJECT_SOURCE_DIR}/cmake/exports.map")
      target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}")
      set_target_properties(${name} PROPERTIES LINK_DEPENDS "${exports}")
    endif()
  endif()
endfunction()
