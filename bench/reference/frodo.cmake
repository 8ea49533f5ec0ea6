pqcpp_reference_crate(pqcrypto-frodo 0.4.11)
list(APPEND default_sets FrodoKEM-640-AES FrodoKEM-640-SHAKE eFrodoKEM-640-AES)
