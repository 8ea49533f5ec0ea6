# The known answers. Of a costly set, the usual run takes one record, and the slow run all of them
# and the suites.
foreach(scheme IN LISTS schemes)
  if(${scheme}_cost STREQUAL "Low")
    backend_tests(kat.${scheme} "${command}" kat verify ${scheme})
  else()
    backend_tests(kat.${scheme} "${command}" kat verify --quick ${scheme})
    backend_tests(slow.kat.${scheme} "${command}" kat verify ${scheme})
    if(${scheme}_is_stateful)  # The suites need key pairs.
      continue()
    endif()
    foreach(group conformance memory)
      scheme_test(slow.${group}.${scheme} PQCPP_TEST_ONLY=${scheme} "${${group}}"
        --gtest_filter=-GoogleTestVerification.*)
    endforeach()
  endif()
endforeach()
