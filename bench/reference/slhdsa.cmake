pqcpp_reference_crate(pqcrypto-sphincsplus 0.7.2)
pqcpp_reference_crate(pqcrypto-sphincsplus 0.6.4)  # Round 3.
list(APPEND default_sets SLH-DSA-SHA2-128f SLH-DSA-SHAKE-128f SPHINCS+-Haraka-128f-simple)
