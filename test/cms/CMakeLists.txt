# CMS. Its tests take ML-DSA and ML-KEM for their examples, and skip a case that needs another family.
if(NOT dilithium IN_LIST PQCPP_BUILT_FAMILIES OR NOT kyber IN_LIST PQCPP_BUILT_FAMILIES)
  pqcpp_skipped_test(cms "it needs the families dilithium and kyber")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT PQCPP_VECTORS)
  list(FILTER sources EXCLUDE REGEX "/vendors_test\\.cpp$")
  pqcpp_skipped_test(cms.Vendors "set PQCPP_VECTORS to a folder of official vectors")
endif()
pqcpp_gtest(cms ${sources})
pqcpp_unite(cms_test all ${sources})

if(PQCPP_VECTORS)
  foreach(archive cms-examples hackathon-cms)
    file(ARCHIVE_EXTRACT INPUT "${PQCPP_VECTORS}/pki/${archive}.tar.xz" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
  endforeach()
  target_compile_definitions(cms_test PRIVATE PQCPP_CMS_VERDICTS="${PQCPP_VECTORS}/pki/cms.tsv"
    PQCPP_CMS_FILES="${CMAKE_CURRENT_BINARY_DIR}/")
endif()

find_program(PQCPP_ARM_COMPILER arm-none-eabi-g++)
find_program(PQCPP_QEMU_ARM qemu-system-arm)
if(Python3_FOUND AND PQCPP_ARM_COMPILER AND PQCPP_QEMU_ARM AND lms IN_LIST PQCPP_BUILT_FAMILIES
    AND NOT CMAKE_CROSSCOMPILING)
  pqcpp_add_test(slow.signing_firmware "${Python3_EXECUTABLE}" -B
    "${PROJECT_SOURCE_DIR}/test/command/test_signing_firmware.py" $<TARGET_FILE:pqcpp_command>)
  set_tests_properties(slow.signing_firmware PROPERTIES ENVIRONMENT PQCPP_TEST_DEVICE=1)
endif()
