# pqcpp-core: the cores behind the C interface.

# What makes a static link keep only the schemes that a program names.
if(MSVC)
  set(PQCPP_DROP_UNUSED /OPT:REF)
elseif(APPLE)
  set(PQCPP_DROP_UNUSED -Wl,-dead_strip)
else()
  set(PQCPP_DROP_UNUSED -Wl,--gc-sections)
endif()

# pqcpp_link_core(<library>): for one that holds the cores and the C interface.
function(pqcpp_link_core name)
  pqcpp_export(${name} core_exports.map)
  get_target_property(type ${name} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    target_link_options(${name} INTERFACE ${PQCPP_DROP_UNUSED})
  elseif(UNIX AND NOT APPLE)  # The C++ driver adds its run-time library, of which nothing is used.
    target_link_options(${name} PRIVATE ${PQCPP_DROP_UNUSED} LINKER:--as-needed)
  endif()
endfunction()

pqcpp_glob(c_sources c)
add_library(pqcpp_core ${c_sources})
add_library(pqcpp::core ALIAS pqcpp_core)
if(TARGET pqcpp)  # It has compiled the cores.
  target_sources(pqcpp_core PRIVATE ${PQCPP_BASE_SOURCES})
  pqcpp_internal_settings(pqcpp_core)
  foreach(backend IN LISTS PQCPP_BACKENDS)
    target_sources(pqcpp_core PRIVATE $<TARGET_OBJECTS:pqcpp_${backend}>)
  endforeach()
  if(NOT PQCPP_INSTALL)  # A parent project builds it by linking it.
    set_target_properties(pqcpp_core PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
else()
  pqcpp_add_cores(pqcpp_core)
endif()
target_compile_options(pqcpp_core PRIVATE ${PQCPP_FREESTANDING_OPTIONS})
set_target_properties(pqcpp_core PROPERTIES OUTPUT_NAME pqcpp-core EXPORT_NAME core)
pqcpp_link_core(pqcpp_core)
