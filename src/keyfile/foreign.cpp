#include "keyfile/foreign.h"

#include <array>
#include <utility>

#include "core/oid.h"
#include "encoding/oid.h"

namespace pqcpp::keyfile {
namespace {

constexpr auto kNames = std::to_array<std::pair<Oid, const char*>>({
    {{1, 2, 840, 113549, 1, 1, 1}, "RSA"},
    {{1, 2, 840, 113549, 1, 1, 10}, "RSA-PSS"},
    {{1, 2, 840, 113549, 1, 3, 1}, "Diffie-Hellman"},
    {{1, 2, 840, 10040, 4, 1}, "DSA"},
    {{1, 2, 840, 10045, 2, 1}, "elliptic-curve ECDSA or ECDH"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 55}, "MLKEM768-RSA2048-SHA3-256"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 56}, "MLKEM768-RSA3072-SHA3-256"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 57}, "MLKEM768-RSA4096-SHA3-256"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 62}, "MLKEM1024-RSA3072-SHA3-256"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 65}, "MLKEM1024-X448-SHA3-256"},
    {{1, 3, 101, 110}, "X25519"},
    {{1, 3, 101, 111}, "X448"},
    {{1, 3, 101, 112}, "Ed25519"},
    {{1, 3, 101, 113}, "Ed448"},
    {{1, 3, 6, 1, 5, 5, 7, 6, 51}, "MLDSA87-Ed448-SHAKE256"},
    {{1, 3, 6, 1, 4, 1, 11591, 4, 11}, "scrypt"},
    {{1, 2, 840, 113549, 3, 7}, "Triple DES"},
    {{1, 2, 840, 113549, 1, 12, 1, 3}, "PKCS #12's Triple DES"},
});

}  // namespace

std::string describeAlgorithm(Bytes oid) {
  for (const auto& [known, name] : kNames) {
    if (known.is(oid)) return std::string(name) + " (" + oid::dotted(oid) + ")";
  }
  return oid::dotted(oid);
}

}  // namespace pqcpp::keyfile
