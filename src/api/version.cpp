#include "pqcpp/version.h"

int CryptoPP::PQC::Version() { return PQCPP_VERSION; }
