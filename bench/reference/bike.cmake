# No crate has its reference.
list(APPEND default_sets BIKE-L1)
