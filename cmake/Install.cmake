# The install rules, and the CMake and pkg-config packages.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/pqcpp")

# A .pc file finds its folders from its own place, so a package can be unpacked anywhere.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_cflags "")
set(pc_core_libs " ${PQCPP_DROP_UNUSED}")
if(BUILD_SHARED_LIBS)
  set(pc_cflags " -DPQCPP_SHARED")
  set(pc_core_libs "")
endif()

# pqcpp_install(<library> <pkg-config module>)
function(pqcpp_install target module)
  install(TARGETS ${target} EXPORT ${target}Targets
    LIBRARY COMPONENT library NAMELINK_COMPONENT development RUNTIME COMPONENT library)
  install(EXPORT ${target}Targets NAMESPACE pqcpp:: DESTINATION "${package_dir}")
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

pqcpp_install(pqcpp_core pqcpp-core)
if(PQCPP_CORE_ONLY)
  install(FILES include/pqcpp/core.h include/pqcpp/core_schemes.h include/pqcpp/export.h include/pqcpp/version.h
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/pqcpp")
else()
  pqcpp_install(pqcpp pqcpp)
  install(DIRECTORY include/pqcpp TYPE INCLUDE)
  install(FILES cmake/FindCryptoPP.cmake DESTINATION "${package_dir}")
endif()
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md SECURITY.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET pqcpp_command)
  if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE AND NOT CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(pqcpp_command PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
  install(TARGETS pqcpp_command COMPONENT command)
endif()

write_basic_package_version_file(pqcppConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/pqcppConfig.cmake pqcppConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/pqcppConfig.cmake" "${PROJECT_BINARY_DIR}/pqcppConfigVersion.cmake"
  DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  include(Packages)
endif()
