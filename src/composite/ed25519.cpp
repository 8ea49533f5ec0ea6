#include "composite/ed25519.h"

#include <cryptopp/donna.h>
#include <cryptopp/integer.h>
#include <cryptopp/nbtheory.h>

#include <algorithm>

#include "composite/parameters.h"
#include "encoding/error.h"

namespace pqcpp::composite::ed25519 {
namespace {

using CryptoPP::Integer;

constexpr Sizes kSizes = Ed25519Parameters::sizes();

/// L, the order of the base point, from its highest byte down.
constexpr ByteArray<32> kOrder{0x10, 0,    0,    0,    0,    0,    0,    0,    0,    0,    0,
                               0,    0,    0,    0,    0,    0x14, 0xDE, 0xF9, 0xDE, 0xA2, 0xF7,
                               0x9C, 0xD6, 0x58, 0x12, 0x63, 0x1A, 0x5C, 0xF5, 0xD3, 0xED};

}  // namespace

void checkPublicKey(Bytes publicKey) {
  if (publicKey.size() != kSizes.publicKey)
    encoding::fail(encoding::describeLength("Ed25519 key", kSizes.publicKey, publicKey.size()));
  const Integer p = Integer::Power2(255) - 19;
  Integer y(publicKey.data(), publicKey.size(), Integer::UNSIGNED, CryptoPP::LITTLE_ENDIAN_ORDER);
  y.SetBit(255, false);  // The sign of x.

  // Section 5.1.3: x^2 = u / v, here with both multiplied by the denominator of d.
  const Integer ySquared = y.Squared() % p;
  const Integer u = (ySquared - 1) * 121666 % p;
  const Integer v = (121666 - ySquared * 121665) % p;
  if (y >= p || CryptoPP::Jacobi(u * v, p) < 0)
    encoding::fail("the Ed25519 public key is not a point of the curve");

  // The order is 1 or 2 if x = 0, 4 if y = 0, and 8 if x^2 + y^2 = 0.
  if ((u * y * (u + v * ySquared) % p).IsZero())
    encoding::fail("the Ed25519 public key has small order, so anyone could sign for it");
}

bool verify(Bytes signature, Bytes message, Bytes publicKey) {
  if (signature.size() != kSizes.signature) return false;
  // Section 5.1.7, step 1. Crypto++ also accepts S + L.
  const Bytes s = signature.last(kOrder.size());
  if (!std::lexicographical_compare(s.rbegin(), s.rend(), kOrder.begin(), kOrder.end()))
    return false;
  return CryptoPP::Donna::ed25519_sign_open(message.data(), message.size(), publicKey.data(),
                                            signature.data()) == 0;
}

}  // namespace pqcpp::composite::ed25519
