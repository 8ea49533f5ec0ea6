// One use of each thing that scripts/m4/object_checks.py must find.
#include <cstdlib>

namespace CryptoPP {
void planted();
}  // namespace CryptoPP

namespace pqcpp::test {

int* plantedNew() { return new int; }
void plantedDelete(const int* pointer) { delete pointer; }
void* plantedMalloc() { return std::malloc(1); }  // NOLINT(*-no-malloc)
void plantedThrow() { throw 0; }
void plantedCryptopp() { CryptoPP::planted(); }

}  // namespace pqcpp::test
