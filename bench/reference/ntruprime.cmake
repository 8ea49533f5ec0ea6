pqcpp_reference_crate(pqcrypto-ntruprime 0.1.6)
