// Points of the prime curves, against Crypto++'s validation. An input is a curve's number and a
// point.
#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>

#include <array>

#include "common/curves/curve.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

using Group = CryptoPP::DL_GroupParameters_EC<CryptoPP::ECP>;

constexpr std::array kCurves{ec::kP256, ec::kP384, ec::kP521, ec::kBrainpoolP256r1,
                             ec::kBrainpoolP384r1};

const Group& groupOf(std::size_t index) {
  namespace oid = CryptoPP::ASN1;
  static const std::array<Group, kCurves.size()> groups{oid::secp256r1(), oid::secp384r1(),
                                                        oid::secp521r1(), oid::brainpoolP256r1(),
                                                        oid::brainpoolP384r1()};
  return groups[index];
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> inputs;
  for (std::size_t i = 0; i < kCurves.size(); ++i) {
    Buffer& input = inputs.emplace_back(1 + kCurves[i].pointBytes(), static_cast<std::uint8_t>(i));
    groupOf(i).GetCurve().EncodePoint(&input[1], groupOf(i).GetSubgroupGenerator(), false);
  }
  return inputs;
}

void points(const Buffer& input) {
  if (input.empty()) return;
  const std::size_t index = input[0] % kCurves.size();
  const Bytes point = Bytes(input).subspan(1);
  const CryptoPP::ECP& theirs = groupOf(index).GetCurve();
  CryptoPP::ECPPoint decoded;
  const bool isValid = !point.empty() && point[0] == 4 &&
                       theirs.DecodePoint(decoded, point.data(), point.size()) &&
                       theirs.VerifyPoint(decoded);
  for (const Backend backend : kBackends) {
    require((kCurves[index].on(backend).checkPoint(point) == ec::PointFault::kNone) == isValid,
            "exactly the uncompressed points on the curve are accepted");
  }
}

[[maybe_unused]] const bool kAdded = add("curve_points", {seeds, points});

}  // namespace
}  // namespace pqcpp::fuzz
