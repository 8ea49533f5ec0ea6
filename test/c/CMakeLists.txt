# The tests of the C interface.
add_executable(c_test arguments_test.cpp schemes_test.cpp)
pqcpp_test_settings(c_test)
pqcpp_unite(c_test all arguments_test.cpp schemes_test.cpp)
target_precompile_headers(c_test REUSE_FROM pqcpp_test_headers)
target_link_libraries(c_test PRIVATE pqcpp_core pqcpp_quirks)
add_test(NAME c.arguments COMMAND c_test --gtest_filter=Arguments.*:Sets.*)
pqcpp_backend_tests(c.schemes c_test --gtest_filter=Schemes.*)
pqcpp_add_test(slow.c.schemes c_test --gtest_also_run_disabled_tests --gtest_filter=*DISABLED*)

# The rest are programs for the C compiler and for Python, which know nothing of special flags.
if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
enable_language(C)
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")  # A use of the C++ run-time library must not link.

function(pqcpp_c_program name source)
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE C)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Wpedantic $<$<BOOL:${PQCPP_WERROR}>:-Werror>)
  target_link_libraries(${name} PRIVATE pqcpp::core)
endfunction()

if(kyber IN_LIST PQCPP_BUILT_FAMILIES AND dilithium IN_LIST PQCPP_BUILT_FAMILIES)
  file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/c/*.c")
  foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    pqcpp_c_program(example_c_${name} "${source}")
    add_test(NAME example.c.${name} COMMAND example_c_${name})
  endforeach()
endif()

set(shared pqcpp_core)
if(NOT BUILD_SHARED_LIBS)  # The same objects serve.
  set(shared pqcpp_core_shared)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(${shared} SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  target_link_libraries(${shared} PRIVATE -Wl,--whole-archive pqcpp_core -Wl,--no-whole-archive)
  pqcpp_link_core(${shared})
endif()
pqcpp_python_test(c.ctypes test_ctypes.py $<TARGET_FILE:${shared}>)
set(of_libc ".*@GLIBC_|(getenv|getauxval|strlen|bcmp|mem\\w+|__stack_chk_fail)$")  # musl's have no version.
pqcpp_python_test(c.shared_symbols ../checks/symbols.py "${CMAKE_NM}" $<TARGET_FILE:${shared}>
  --has " T pqcpp_verify$" --lacks "CryptoPP|GLIBCXX|CXXABI| U (?!${of_libc})| U [a-z_]*alloc| T (?!pqcpp_)| t pqcpp_\\w+$")

# pqcpp_c_footprint(<family> VERIFIER | KEM <function> <has> <lacks>)
function(pqcpp_c_footprint family role function has lacks)
  if(NOT family IN_LIST PQCPP_BUILT_FAMILIES)
    return()
  endif()
  pqcpp_c_program(footprint_${function} one_scheme.c)
  target_compile_definitions(footprint_${function} PRIVATE ${role}=pqcpp_${function})
  set(others ${PQCPP_ALL_FAMILIES} haraka ec rsa x25519)
  list(REMOVE_ITEM others ${family})
  list(JOIN others "|" others)
  pqcpp_python_test(c.footprint.${function} ../checks/symbols.py "${CMAKE_NM}" $<TARGET_FILE:footprint_${function}>
    --has "${has}" --lacks "pqcpp::(${others})::|${lacks}")
endfunction()

if(NOT BUILD_SHARED_LIBS AND CMAKE_BUILD_TYPE STREQUAL Release)
  # A compiler may give the hashing of a message, which both sides do alike, the signer's name too.
  set(signing "(Signing|Signer|::sign|PrivateKey|[Gg]enerate|keygen|pqcpp::tables::)(?!.*::absorb\\()")
  pqcpp_c_footprint(kyber KEM ml_kem_768 "::kMlKemSets" "::kKyber|Verif")
  pqcpp_c_footprint(dilithium VERIFIER ml_dsa_65_verifier "pqcpp::dilithium::" "${signing}|Sets$")
  pqcpp_c_footprint(slhdsa VERIFIER slh_dsa_sha2_128s_verifier "pqcpp::slhdsa::" "${signing}|Sets$")
  pqcpp_c_footprint(lms VERIFIER hss_sha256_verifier "pqcpp::lms::" "${signing}|Sets$|keccak")
  pqcpp_c_footprint(xmss VERIFIER xmss_verifier "pqcpp::xmss::" "${signing}")
  pqcpp_c_footprint(falcon VERIFIER falcon_512_verifier "pqcpp::falcon::" "${signing}|Sets$")
  if(TARGET example_c_sign_in_pieces)
    pqcpp_planted_script(c.footprint.planted ../checks/symbols.py MESSAGES "must not link"
      ARGUMENTS "${CMAKE_NM}" $<TARGET_FILE:example_c_sign_in_pieces> --has "pqcpp::dilithium::" --lacks "${signing}")
  endif()
endif()
