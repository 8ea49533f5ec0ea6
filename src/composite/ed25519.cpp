#include "composite/ed25519.h"

#include <cryptopp/donna.h>

#include <algorithm>
#include <array>

#include "common/curves/prime/domains.h"
#include "composite/parameters.h"
#include "encoding/error.h"

namespace pqcpp::composite::ed25519 {
namespace {

constexpr Sizes kSizes = Ed25519Parameters::sizes();

/// Big-endian, unlike Ed25519's own encoding, so that comparing two compares their values.
using Number = ByteArray<32>;

constexpr Number kP =
    ec::hex<32>("7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFED");
constexpr Number kL =
    ec::hex<32>("1000000000000000000000000000000014DEF9DEA2F79CD65812631A5CF5D3ED");

/// The y of the points of order 1, 2, 4 and 8.
constexpr std::array kSmallOrders{
    ec::hex<32>("1"),
    ec::hex<32>("7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEC"),
    ec::hex<32>("0"),
    ec::hex<32>("05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826"),
    ec::hex<32>("7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7")};

Number numberIn(Bytes littleEndian) {
  Number number{};
  std::ranges::reverse_copy(littleEndian, number.begin());
  return number;
}

}  // namespace

void checkPublicKey(Bytes publicKey) {
  if (publicKey.size() != kSizes.publicKey)
    encoding::fail(encoding::describeLength("Ed25519 key", kSizes.publicKey, publicKey.size()));
  Number y = numberIn(publicKey);
  y.front() &= 0x7F;  // The sign of x.
  if (y >= kP) encoding::fail("the Ed25519 public key is not canonical");
  if (std::ranges::find(kSmallOrders, y) != kSmallOrders.end())
    encoding::fail("the Ed25519 public key has small order, so anyone could sign for it");
}

bool verify(Bytes signature, Bytes message, Bytes publicKey) {
  // Section 5.1.7, step 1. Crypto++ also accepts S + L.
  if (signature.size() != kSizes.signature || numberIn(signature.last(kL.size())) >= kL)
    return false;
  return CryptoPP::Donna::ed25519_sign_open(message.data(), message.size(), publicKey.data(),
                                            signature.data()) == 0;
}

}  // namespace pqcpp::composite::ed25519
