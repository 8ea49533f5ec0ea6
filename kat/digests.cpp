#include "kat/digests.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "kat/generate.h"

namespace pqcpp::kat {

std::span<const Digest> allDigests() {
  // std::array's deduction guide takes at most 256 elements under Clang.
  static constexpr auto kDigests = std::to_array<Digest>({
#include "digests.inc"
  });
  return kDigests;
}

std::vector<Digest> digestsOf(const CryptoPP::PQC::Scheme& scheme) {
  std::vector<Digest> digests;
  std::ranges::copy_if(
      allDigests(), std::back_inserter(digests),
      [name = scheme.Name()](const Digest& digest) { return digest.scheme == name; });
  if (digests.empty()) throw Mismatch("no digest is known for " + scheme.Name());
  std::ranges::sort(digests, {}, &Digest::records);
  return digests;
}

std::size_t recordedPrivateKeyBytes(const CryptoPP::PQC::Scheme& scheme) {
  const std::span<const Digest> digests = allDigests();
  const auto digest = std::ranges::find(digests, scheme.Name(), &Digest::scheme);
  return digest == digests.end() ? scheme.PrivateKeyLength() : digest->privateKeyBytes;
}

}  // namespace pqcpp::kat
