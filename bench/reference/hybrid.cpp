// PQClean has neither hybrid, so their rows have no reference.
