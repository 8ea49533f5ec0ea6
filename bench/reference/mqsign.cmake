# No crate has its reference.
list(APPEND default_sets MQLR-256-72-46)
