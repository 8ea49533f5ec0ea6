# The tests of certificates.
