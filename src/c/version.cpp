#include "pqcpp/core.h"

int pqcpp_version() { return PQCPP_VERSION; }
