# Checks of the tree and of the object code.

# pqcpp_planted_test(<name> CHECK <command>... MESSAGES <regular expression>...): the check, given a
# planted fault, must exit with status 1 and print each message.
function(pqcpp_planted_test name)
  cmake_parse_arguments(PARSE_ARGV 1 planted "" "" "CHECK;MESSAGES")
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" "-DCHECK=${planted_CHECK}" "-DMESSAGES=${planted_MESSAGES}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_failure.cmake")
endfunction()

# pqcpp_planted_script(<name> <script> ARGUMENTS <argument>... MESSAGES <regular expression>...)
function(pqcpp_planted_script name script)
  cmake_parse_arguments(PARSE_ARGV 2 planted "" "" "ARGUMENTS;MESSAGES")
  if(Python3_FOUND)
    pqcpp_planted_test(${name} MESSAGES ${planted_MESSAGES}
      CHECK "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${planted_ARGUMENTS})
  else()
    pqcpp_skipped_test(${name} "it needs Python 3")
  endif()
endfunction()

# pqcpp_planted_scan(<scan> <object library> <regular expression>...): that, for a scan of object code.
function(pqcpp_planted_scan scan objects)
  add_dependencies(object_checks ${objects})
  pqcpp_planted_script(checks.${scan}.planted ${scan}.py
    ARGUMENTS "${CMAKE_OBJDUMP}" $<TARGET_OBJECTS:${objects}> MESSAGES ${ARGN})
endfunction()

pqcpp_python_test(checks.layering layering.py "${PROJECT_SOURCE_DIR}")
file(CONFIGURE OUTPUT tree/src/one/a.h CONTENT "#include <vector>\n#include \"two/b.h\"\n#if PQCPP_TARGET_AVX2\n")
file(CONFIGURE OUTPUT tree/src/two/b.h CONTENT "#include <cryptopp/sha.h>\n")
file(CONFIGURE OUTPUT tree/tools/c.h CONTENT "#include \"two/b.h\"\n")
pqcpp_planted_script(checks.layering.planted layering.py ARGUMENTS "${CMAKE_CURRENT_BINARY_DIR}/tree"
  MESSAGES "one is freestanding" "one may not use two" "tests for a back end" "two may not use cryptopp"
    "only the public API")

pqcpp_python_test(checks.comb_table ../../scripts/comb_table.py "${PROJECT_SOURCE_DIR}/src/common/curves/comb_table.h")

# What the checks of the object code read.
add_custom_target(object_checks)
add_dependencies(object_checks pqcpp)

# Sanitizers, and the standard library without optimisation, divide public numbers.
if(CMAKE_OBJDUMP AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  add_library(planted_division OBJECT planted_division.cpp)
  pqcpp_settings(planted_division)
  # Otherwise a call stands beside each root, and would be reported even if the instruction were not.
  target_compile_options(planted_division PRIVATE -fno-math-errno)
  pqcpp_python_test(checks.divisions divisions.py "${CMAKE_OBJDUMP}" ${core_objects})
  set(faults Remainder FloatQuotient DoubleQuotient LongQuotient VectorQuotient DoubleRemainder
    FloatRoot DoubleRoot LongRoot VectorRoot)
  list(TRANSFORM faults REPLACE ".+" "planted\\0[^:]* divides")
  pqcpp_planted_scan(divisions planted_division ${faults})
endif()

# With such flags the user has raised the baseline.
if(CMAKE_OBJDUMP AND avx2 IN_LIST PQCPP_BACKENDS AND NOT CMAKE_CXX_FLAGS MATCHES "-m(arch|avx|bmi|popcnt|sse4)")
  add_library(planted_avx OBJECT planted_avx.cpp)
  pqcpp_internal_settings(planted_avx)
  pqcpp_python_test(checks.avx_containment avx_containment.py "${CMAKE_OBJDUMP}"
    "$<FILTER:$<TARGET_OBJECTS:pqcpp>,EXCLUDE,cmake_pch>" ${core_objects})
  pqcpp_planted_scan(avx_containment planted_avx "plantedAvx.* needs AVX2" "plantedAvx512.* needs AVX-512"
    "and [1-9][0-9]* inside")
endif()

if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE)
  pqcpp_python_test(checks.exports exports.py "${CMAKE_NM}" $<TARGET_FILE:pqcpp>)
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT PQCPP_TAINT_CHECK)
  pqcpp_python_test(checks.finding_cryptopp finding_cryptopp.py "${CMAKE_COMMAND}" "${CMAKE_GENERATOR}"
    "${PROJECT_SOURCE_DIR}/cmake")
endif()

if(CMAKE_NM)
  add_library(planted_rijndael OBJECT planted_rijndael.cpp)
  pqcpp_settings(planted_rijndael)
  target_link_libraries(planted_rijndael PRIVATE cryptopp::cryptopp)
  add_dependencies(object_checks planted_rijndael)
  # Crypto++'s AES indexes tables by secrets.
  set(rule --has CryptoPP --lacks Rijndael)
  pqcpp_python_test(checks.no_rijndael symbols.py "${CMAKE_NM}" $<TARGET_FILE:pqcpp> ${rule})
  pqcpp_planted_script(checks.no_rijndael.planted symbols.py
    ARGUMENTS "${CMAKE_NM}" $<TARGET_OBJECTS:planted_rijndael> ${rule} MESSAGES "must not link.*Rijndael")
endif()

# A program links only what it names. The limit is for the default build.
find_program(PQCPP_SIZE size)
if(CryptoPP_PC_LIBS MATCHES "\\.a$")
  pqcpp_skipped_test(checks.footprint "a static Crypto++ adds its own code to every program")
elseif(CMAKE_NM AND PQCPP_SIZE AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_BUILD_TYPE STREQUAL Release
    AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CXX_FLAGS AND NOT CMAKE_CROSSCOMPILING)
  # pqcpp_footprint(<program> <source> <family> <table> <bytes>): sets `rule` to the arguments of its check.
  macro(pqcpp_footprint program source family table bytes)
    add_executable(${program} ${source})
    pqcpp_settings(${program})
    target_link_libraries(${program} PRIVATE pqcpp)
    set(others ${PQCPP_ALL_FAMILIES} aes haraka ec rsa x25519 registry)
    list(REMOVE_ITEM others ${family})
    list(TRANSFORM others REPLACE ".+" "pqcpp::\\0::")
    list(JOIN others "|" others)
    set(rule "${CMAKE_NM}" $<TARGET_FILE:${program}> --has ::k${table}Sets --size "${PQCPP_SIZE}" --under ${bytes}
      --lacks "${others}|Rijndael|::k(?!${table}Sets)[A-Za-z0-9]+Sets")
  endmacro()

  if(kyber IN_LIST PQCPP_BUILT_FAMILIES)
    pqcpp_footprint(footprint_mlkem footprint_mlkem.cpp kyber MlKem 600000)
    add_test(NAME checks.footprint.mlkem.runs COMMAND footprint_mlkem)
    pqcpp_python_test(checks.footprint.mlkem symbols.py ${rule})
    pqcpp_footprint(footprint_planted footprint_mlkem.cpp kyber MlKem 600000)
    target_compile_definitions(footprint_planted PRIVATE PLANT_A_RUN_TIME_KEY)
    pqcpp_planted_script(checks.footprint.planted symbols.py ARGUMENTS ${rule} MESSAGES "must not link" "too much code")
  endif()
  if(hybrid IN_LIST PQCPP_BUILT_FAMILIES)
    # pqcpp_hybrid_footprint(<class> <has> <lacks>): a hybrid links its own table and curves alone.
    function(pqcpp_hybrid_footprint class has lacks)
      add_executable(footprint_${class} footprint_hybrid.cpp)
      pqcpp_settings(footprint_${class})
      target_link_libraries(footprint_${class} PRIVATE pqcpp)
      target_compile_definitions(footprint_${class} PRIVATE HYBRID=${class})
      pqcpp_python_test(checks.footprint.${class} symbols.py "${CMAKE_NM}" $<TARGET_FILE:footprint_${class}>
        --has "${has}" --lacks "${lacks}|CompositeKem|pqcpp::(ntruprime|registry|hpke)::|CryptoPP::ECP")
    endfunction()
    pqcpp_python_test(checks.footprint.no_curves symbols.py "${CMAKE_NM}" $<TARGET_FILE:footprint_mlkem>
      --has "pqcpp::kyber::" --lacks "pqcpp::(ec|x25519|hpke)::")
    pqcpp_hybrid_footprint(XWing "pqcpp::x25519::" "pqcpp::ec::|Ecdh")
    pqcpp_hybrid_footprint(SecP256r1MLKEM768 "pqcpp::ec::P256" "pqcpp::x25519::|ec::(P521|Brainpool)|HpkeEcdh")
  endif()
  if(dilithium IN_LIST PQCPP_BUILT_FAMILIES)
    pqcpp_footprint(footprint_mldsa footprint_mldsa.cpp dilithium MlDsa 600000)
    add_test(NAME checks.footprint.mldsa.runs COMMAND footprint_mldsa)
    pqcpp_python_test(checks.footprint.mldsa symbols.py ${rule})
  endif()
  if(composite IN_LIST PQCPP_BUILT_FAMILIES)
    pqcpp_footprint(footprint_composite footprint_composite.cpp "composite;dilithium;ec" "(CompositeEcdsa|MlDsa)" 1100000)
    add_test(NAME checks.footprint.composite.runs COMMAND footprint_composite)
    pqcpp_python_test(checks.footprint.composite symbols.py ${rule})
  endif()
  if(slhdsa IN_LIST PQCPP_BUILT_FAMILIES)
    pqcpp_footprint(footprint_slhdsa footprint_slhdsa.cpp slhdsa SlhDsa 650000)
    add_test(NAME checks.footprint.slhdsa.runs COMMAND footprint_slhdsa)
    pqcpp_python_test(checks.footprint.slhdsa symbols.py ${rule})
  endif()
endif()

if(NOT BUILD_SHARED_LIBS AND NOT PQCPP_TAINT_CHECK AND NOT CMAKE_CROSSCOMPILING)  # It needs internal names.
  find_package(GTest CONFIG)
  if(GTest_FOUND)
    add_executable(seam_test seam_test.cpp)
    if(lms IN_LIST PQCPP_BUILT_FAMILIES AND xmss IN_LIST PQCPP_BUILT_FAMILIES)
      target_sources(seam_test PRIVATE signing_trees_test.cpp)
      target_include_directories(seam_test PRIVATE "${PROJECT_SOURCE_DIR}")
    endif()
    pqcpp_internal_settings(seam_test)
    target_link_libraries(seam_test PRIVATE pqcpp GTest::gtest_main)
    target_compile_options(seam_test PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    add_dependencies(object_checks seam_test)
    add_test(NAME checks.seam COMMAND seam_test)
  endif()
endif()

if(PQCPP_IS_AARCH64 AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(fixed_timing fixed_timing.cpp)
  pqcpp_settings(fixed_timing)
  target_link_libraries(fixed_timing PRIVATE pqcpp)
  add_dependencies(object_checks fixed_timing)
  add_test(NAME checks.fixed_timing COMMAND fixed_timing)
  set_tests_properties(checks.fixed_timing PROPERTIES SKIP_RETURN_CODE 77)
endif()
