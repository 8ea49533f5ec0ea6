list(APPEND default_sets HSS-H10-W4 HSS-H10-W8)
