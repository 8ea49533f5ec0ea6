# No crate has its reference alone.
list(APPEND default_sets AIMer-128f)
