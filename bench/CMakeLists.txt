# The contenders are built twice: with the default flags into the program, and with -march=native
# into a module that it loads. So both can be timed in one run, and share no code.
find_package(benchmark CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_program(PQCPP_CARGO cargo DOC "Brings the C reference, wolfSSL and AWS-LC; OFF does without")

# A family with a packaged reference has a table, reference/<family>.cpp, and a script beside it,
# reference/<family>.cmake. That calls this for each crate. It may set `builds_quickly`, and add to
# `default_sets` those of its costly sets that are timed without a filter.
function(pqcpp_reference_crate name version)
  set(features ${ARGN})
  list(TRANSFORM features REPLACE ".+" "'\\0'")
  list(JOIN features ", " features)
  string(MAKE_C_IDENTIFIER ${name}_${version} identifier)  # So that two versions can be named.
  string(APPEND dependencies
    "${identifier} = { package = '${name}', version = '=${version}', features = [${features}] }\n")
  # Naming a crate puts its C objects, with their PQCLEAN_* entry points, into the archive.
  string(APPEND uses "pub use ${identifier};\n")
  set(dependencies "${dependencies}" PARENT_SCOPE)
  set(uses "${uses}" PARENT_SCOPE)
endfunction()

# pqcpp_add_contenders(<target> <library> <suffix> <C flags> ALL | QUICK): with those references.
function(pqcpp_add_contenders target library suffix c_flags which)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  pqcpp_settings(${target})
  target_sources(${target} PRIVATE "${here}/contenders.cpp")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE PQCPP_BENCH_SUFFIX="${suffix}")
  target_link_libraries(${target} PRIVATE ${library})

  foreach(variable dependencies uses tables default_sets)
    set(${variable} "")
  endforeach()
  foreach(family IN LISTS PQCPP_BUILT_FAMILIES)
    set(builds_quickly OFF)
    set(earlier_dependencies "${dependencies}")
    set(earlier_uses "${uses}")
    include("${here}/reference/${family}.cmake" OPTIONAL)
    if(EXISTS "${here}/reference/${family}.cpp" AND (builds_quickly OR which STREQUAL "ALL"))
      list(APPEND tables "${here}/reference/${family}.cpp")
    else()
      set(dependencies "${earlier_dependencies}")
      set(uses "${earlier_uses}")
    endif()
  endforeach()
  list(JOIN default_sets "," default_sets)
  target_compile_definitions(${target} PRIVATE PQCPP_BENCH_DEFAULT_SETS=",${default_sets},")
  if(NOT PQCPP_CARGO OR CMAKE_CROSSCOMPILING OR NOT tables)
    return()
  endif()

  set(crate "${CMAKE_CURRENT_BINARY_DIR}/crate")
  set(archive "${crate}/target/release/libpqcpp_reference.a")
  configure_file("${here}/reference/Cargo.toml.in" "${crate}/Cargo.toml" @ONLY)
  file(CONFIGURE OUTPUT "${crate}/lib.rs" CONTENT "${uses}")
  add_custom_command(OUTPUT "${archive}"
    COMMAND ${CMAKE_COMMAND} -E env "CFLAGS=${c_flags}" "CARGO_TARGET_DIR=${crate}/target"
      "${PQCPP_CARGO}" build --release --quiet
    DEPENDS "${crate}/Cargo.toml" "${crate}/lib.rs" WORKING_DIRECTORY "${crate}"
    COMMENT "Building the C reference for ${target}" VERBATIM)
  target_sources(${target} PRIVATE "${archive}" "${here}/reference/reference.cpp" ${tables})
  target_link_libraries(${target} PRIVATE "${archive}" Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--wrap=PQCRYPTO_RUST_randombytes LINKER:-z,noexecstack)
endfunction()

file(GLOB peers CONFIGURE_DEPENDS peers/*.cpp)
add_executable(pqcpp_bench main.cpp cases.cpp subjects.cpp timing.cpp usage.cpp ${peers}
  ../test/support/heap.cpp ../test/support/small_stack.cpp)
pqcpp_add_contenders(pqcpp_bench pqcpp "" "" ALL)
target_link_libraries(pqcpp_bench PRIVATE benchmark::benchmark CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(pqcpp_bench PRIVATE LINKER:--export-dynamic-symbol=randombytes*)
if(NOT BUILD_SHARED_LIBS)
  target_sources(pqcpp_bench PRIVATE curves.cpp)
  set_source_files_properties(curves.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src"
    COMPILE_DEFINITIONS "PQCPP_BUILT_BACKENDS=${PQCPP_BUILT_BACKENDS}")
endif()
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
target_compile_definitions(pqcpp_bench PRIVATE PQCPP_BENCH_FLAGS="${flags}"
  PQCPP_BENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(native)
  add_dependencies(pqcpp_bench pqcpp_bench_native)
  target_compile_definitions(pqcpp_bench PRIVATE PQCPP_BENCH_NATIVE="$<TARGET_FILE:pqcpp_bench_native>")
endif()

if(PQCPP_CARGO AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(packaged)
  target_compile_definitions(pqcpp_bench PRIVATE PQCPP_BENCH_PACKAGED="${CMAKE_CURRENT_BINARY_DIR}/packaged")
endif()
