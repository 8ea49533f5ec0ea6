# The one list of families. Each is a folder of src/ and a namespace, in the order of Scheme::All().
set(PQCPP_ALL_FAMILIES
  kyber
  dilithium
  slhdsa
  hybrid
  falcon
  hqc
  saber
  ntru
  mceliece
  rainbow
)

# PQCPP_BUILT_FAMILIES and PQCPP_OMITTED_FAMILIES divide that list as the option says.
set(PQCPP_FAMILIES all CACHE STRING "The families to build: all, or some of ${PQCPP_ALL_FAMILIES}")
string(REPLACE "," ";" chosen "${PQCPP_FAMILIES}")
if(chosen STREQUAL all)
  set(chosen ${PQCPP_ALL_FAMILIES})
endif()
if(hybrid IN_LIST chosen)  # It runs ML-KEM.
  list(APPEND chosen kyber)
endif()
set(unknown ${chosen})
list(REMOVE_ITEM unknown ${PQCPP_ALL_FAMILIES})
if(NOT chosen OR NOT "${unknown}" STREQUAL "")
  list(JOIN PQCPP_ALL_FAMILIES ", " known)
  message(FATAL_ERROR "PQCPP_FAMILIES is \"${PQCPP_FAMILIES}\". It must be \"all\", or one or more of: ${known}")
endif()
set(PQCPP_OMITTED_FAMILIES ${PQCPP_ALL_FAMILIES})
list(REMOVE_ITEM PQCPP_OMITTED_FAMILIES ${chosen})
set(PQCPP_BUILT_FAMILIES ${PQCPP_ALL_FAMILIES})
list(REMOVE_ITEM PQCPP_BUILT_FAMILIES "" ${PQCPP_OMITTED_FAMILIES})
