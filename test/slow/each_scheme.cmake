# Each way in which a message is hashed: a cheap family's first set, and a costly one's samples.
set(seen "")
foreach(scheme IN LISTS schemes)
  if(${scheme}_kind STREQUAL "Signature" AND ${scheme}_is_representative AND NOT ${scheme}_is_stateful
      AND NOT ${scheme}_cost STREQUAL "VeryHigh" AND NOT ${scheme}_family IN_LIST seen)
    scheme_test(slow.large_file.${scheme} PQCPP_TEST_ONLY=${scheme} "${large_file}" ${scheme})
    if(${scheme}_cost STREQUAL "Low")
      list(APPEND seen "${${scheme}_family}")
    endif()
  endif()
endforeach()
