# Official files from the folder PQCPP_VECTORS, which is not part of this repository.
if(NOT PQCPP_VECTORS)
  foreach(name rsp acvp ietf_keys more_kems stateful hpke_schedule composite_kem composite_signatures)
    pqcpp_skipped_test(vectors.${name} "set PQCPP_VECTORS to a folder of official vectors")
  endforeach()
  return()
endif()
find_package(nlohmann_json CONFIG REQUIRED)
find_program(PQCPP_XZ xz REQUIRED)

# Puts a plain copy of <file>, or of <file>.xz, under the same name in the build tree.
function(pqcpp_unpack_vector file)
  set(source "${PQCPP_VECTORS}/${file}")
  set(target "${CMAKE_CURRENT_BINARY_DIR}/${file}")
  if(NOT EXISTS "${source}")
    string(APPEND source ".xz")
  endif()
  if("${source}" IS_NEWER_THAN "${target}")
    get_filename_component(folder "${target}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    execute_process(COMMAND "${PQCPP_XZ}" -dcf "${source}" OUTPUT_FILE "${target}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

# The folder may have files of other schemes too. Those that have digests are ours.
file(GLOB_RECURSE tables CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kat/digests/*.tsv")
foreach(table IN LISTS tables)
  file(STRINGS "${table}" rows REGEX "^[^\t]+\t1\t")
  list(TRANSFORM rows REPLACE "\t.*" "")
  foreach(scheme IN LISTS rows)
    file(GLOB file RELATIVE "${PQCPP_VECTORS}"
      "${PQCPP_VECTORS}/nist-kat/${scheme}.rsp*" "${PQCPP_VECTORS}/nist-kat/${scheme}.partial.rsp*")
    if(file)
      list(GET file 0 file)
      string(REGEX REPLACE "\\.xz$" "" file "${file}")
      pqcpp_unpack_vector(${file})
    else()
      pqcpp_skipped_test(vectors.rsp.${scheme} "the folder has no nist-kat/${scheme}.rsp")
    endif()
  endforeach()
endforeach()
pqcpp_scheme_tests(command=$<TARGET_FILE:pqcpp_command> "folder=${CMAKE_CURRENT_BINARY_DIR}/nist-kat")

foreach(name ML-KEM-keyGen-FIPS203 ML-KEM-encapDecap-FIPS203
    ML-DSA-keyGen-FIPS204 ML-DSA-sigGen-FIPS204 ML-DSA-sigVer-FIPS204
    SLH-DSA-keyGen-FIPS205 SLH-DSA-sigGen-FIPS205 SLH-DSA-sigVer-FIPS205)
  pqcpp_unpack_vector(acvp/${name}.json)
endforeach()

pqcpp_unpack_vector(keys/hpke/rfc9180-all-modes.json)
foreach(name composite-kem composite-sigs)
  file(ARCHIVE_EXTRACT INPUT "${PQCPP_VECTORS}/pki/${name}.tar.xz" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
foreach(name hss-rfc hss-seeds acvp-LMS-keyGen acvp-LMS-sigVer xmss-seeds)
  pqcpp_unpack_vector(more/stateful/${name}.json)
endforeach()

pqcpp_gtest(vectors INTERNAL)  # For the internal interface of SLH-DSA, and the seam.
target_precompile_headers(vectors_test PRIVATE ../support/support.h <nlohmann/json.hpp>)
target_link_libraries(vectors_test PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(vectors_test PRIVATE
  PQCPP_ACVP="${CMAKE_CURRENT_BINARY_DIR}/acvp" PQCPP_EXAMPLE_KEYS="${PQCPP_VECTORS}/keys"
  PQCPP_MORE_VECTORS="${PQCPP_VECTORS}/more" PQCPP_STATEFUL_VECTORS="${CMAKE_CURRENT_BINARY_DIR}/more/stateful"
  PQCPP_UNPACKED="${CMAKE_CURRENT_BINARY_DIR}")

foreach(part UpToHeight16 OfHeight20)
  pqcpp_add_test(slow.vectors.stateful.${part} vectors_test --gtest_also_run_disabled_tests
    --gtest_filter=StatefulVectors.DISABLED_Tall${part}*)
endforeach()

file(STRINGS "${PROJECT_SOURCE_DIR}/kat/acvp.tsv" acvp_schemes REGEX "^[^\t]+\tkeyGen\t")
list(TRANSFORM acvp_schemes REPLACE "\t.*" "")
foreach(scheme IN LISTS acvp_schemes)
  pqcpp_add_test(slow.vectors.acvp.${scheme} vectors_test --gtest_filter=AcvpSlhDsa.*)
  set_tests_properties(slow.vectors.acvp.${scheme} PROPERTIES ENVIRONMENT PQCPP_TEST_ONLY=${scheme})
endforeach()

# Falcon's traces show internal values, so their test is kernels/falcon_trace_test.cpp.
foreach(n 512 1024)
  pqcpp_unpack_vector(keys/falcon/test-vector-sampler-falcon${n}.txt)
endforeach()
foreach(backend IN LISTS PQCPP_BACKENDS)
  target_compile_definitions(kernels_test_${backend} PRIVATE
    PQCPP_FALCON_TRACES="${CMAKE_CURRENT_BINARY_DIR}/keys/falcon/test-vector-sampler-falcon")
endforeach()
