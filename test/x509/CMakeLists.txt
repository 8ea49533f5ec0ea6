# Certificates, requests and revocation lists.
if(NOT dilithium IN_LIST PQCPP_BUILT_FAMILIES OR NOT kyber IN_LIST PQCPP_BUILT_FAMILIES)
  pqcpp_skipped_test(x509 "it needs the families dilithium and kyber")
  return()
endif()

set(sources classical_test.cpp files_test.cpp issuing_test.cpp names_test.cpp parsing_test.cpp
  paths_test.cpp revocation_test.cpp)
set(definitions PQCPP_X509_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
if(PQCPP_VECTORS)
  foreach(archive hackathon-certs hackathon-cms cms-examples csr)
    file(ARCHIVE_EXTRACT INPUT "${PQCPP_VECTORS}/pki/${archive}.tar.xz" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/pki")
  endforeach()
  list(APPEND sources vendors_test.cpp)
  list(APPEND definitions PQCPP_VECTORS="${PQCPP_VECTORS}" PQCPP_PKI_VECTORS="${CMAKE_CURRENT_BINARY_DIR}/pki")
else()
  pqcpp_skipped_test(x509.Vendors "set PQCPP_VECTORS to a folder of official vectors")
endif()

pqcpp_gtest(x509 ${sources})
pqcpp_unite(x509_test x509 ${sources})
target_compile_definitions(x509_test PRIVATE ${definitions})
