# The one list of families, in the order of Scheme::All().

# pqcpp_family(<folder> <table>...): a folder of src/, and its tables (see src/core/table.h).
# The folder's last part is the family's name, and its namespace.
macro(pqcpp_family folder)
  get_filename_component(family ${folder} NAME)
  list(APPEND PQCPP_ALL_FAMILIES ${family})
  set(PQCPP_${family}_FOLDER ${folder})
  set(PQCPP_${family}_TABLES ${ARGN})
endmacro()

set(PQCPP_ALL_FAMILIES "")
pqcpp_family(kyber MlKem Kyber Kyber90s)
pqcpp_family(dilithium MlDsa Dilithium DilithiumAes)
pqcpp_family(slhdsa SlhDsa Sphincs SphincsHaraka)
pqcpp_family(lms Hss)
pqcpp_family(xmss Xmss)
pqcpp_family(hybrid XWing HpkeEcdh Concatenation TlsEcdh SshHybrid CompositeKem)
pqcpp_family(composite CompositeEcdsa CompositeEd25519 CompositeRsa)
pqcpp_family(falcon Falcon)
pqcpp_family(hqc Hqc)
pqcpp_family(frodo Frodo)
pqcpp_family(bike Bike)
pqcpp_family(saber Saber)
pqcpp_family(ntru Ntru)
pqcpp_family(ntruprime NtruPrime)
pqcpp_family(kpqc/smaugt SmaugT)
pqcpp_family(kpqc/ntruplus NtruPlus)
pqcpp_family(kpqc/haetae Haetae)
pqcpp_family(kpqc/aimer Aimer)
pqcpp_family(kpqc/nccsign NccSign)
pqcpp_family(kpqc/mqsign MqSign)
pqcpp_family(kpqc/tiger Tiger)
pqcpp_family(mceliece McEliece)
pqcpp_family(rainbow Rainbow)

# These gain nothing from that back end, which runs the code of the one before it.
set(PQCPP_BORROWS_FOR_avx512 ntru ntruprime)

# These are compiled for the first back end alone, and end in PQCPP_IMPLEMENT_SETS_FOR_ALL.
foreach(backend avx2 avx512 neon)
  list(APPEND PQCPP_BORROWS_FOR_${backend} tiger)
endforeach()

# These use Crypto++. They are compiled once, with the API, and are no part of the cores.
set(PQCPP_HOSTED_FAMILIES composite)

# PQCPP_BUILT_FAMILIES and PQCPP_OMITTED_FAMILIES divide that list as the option says.
set(PQCPP_FAMILIES all CACHE STRING "The families to build: all, or some of ${PQCPP_ALL_FAMILIES}")
string(REPLACE "," ";" chosen "${PQCPP_FAMILIES}")
if(chosen STREQUAL all)
  set(chosen ${PQCPP_ALL_FAMILIES})
endif()
if(hybrid IN_LIST chosen)  # It runs ML-KEM and sntrup761.
  list(APPEND chosen kyber ntruprime)
endif()
if(composite IN_LIST chosen)
  list(APPEND chosen dilithium)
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
