# The tests of the C interface.
