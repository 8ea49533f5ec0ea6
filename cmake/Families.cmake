# The one list of families. Each is a folder of src/ and a namespace, in the order of Scheme::All().
set(PQCPP_ALL_FAMILIES
  kyber
)
