// SPHINCS+ of round 3 on SHAKE256 and on SHA-256. Compiled once for each back end.
//
// F, H and T are SLH-DSA's. PRF and the masks each hash one seed and then the address.
#include <cstddef>
#include <cstdint>

#include "common/simd/target.h"
#include "core/table.h"
#include "slhdsa/message_hashes.h"
#include "slhdsa/robust.h"
#include "slhdsa/scheme.h"
#include "slhdsa/suites.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)
namespace {

Bytes seedFor(Role role, Seeds seeds) {
  return role == Role::kPrf ? seeds.secretSeed : seeds.publicSeed;
}

class Round3Shake final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return shakeLayout(p.n, shape.role == Role::kNodes ? shape.nodes * p.n : 0);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<ShakeHasher>();
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    return startShake(memory, messages, layout(p, shape), seedFor(shape.role, seeds));
  }
};

/// MGF1 (RFC 8017, B.2.1). Its counter stands in the place of the nodes.
class Mgf1Hasher final : public Hasher {
 public:
  static constexpr std::size_t kCounterBytes = 4;

  Mgf1Hasher(MutableRows messages, RowLayout layout)
      : sha256_(sha2::kSha256, {}, messages, layout.length()), lastByte_(layout.length() - 1) {}

  void run(MutableRows results, MutableRows messages) override {
    constexpr std::size_t kDigestBytes = sha2::kSha256.digestBytes();
    const MutableRows counters = messages.columns(lastByte_, 1);
    for (std::size_t at = 0; at < results.bytes; at += kDigestBytes) {
      for (std::size_t call = 0; call < counters.count; ++call)
        counters[call].front() = static_cast<std::uint8_t>(at / kDigestBytes);
      sha256_.run(results.columns(at, kDigestBytes), messages);
    }
  }

 private:
  Sha2Hasher sha256_;
  std::size_t lastByte_;
};

class Round3Sha256 final : public HashSuite {
 public:
  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    if (shape.role == Role::kNodes) return kSha2Suite.layout(p, shape);
    const std::size_t counterBytes = shape.role == Role::kMask ? Mgf1Hasher::kCounterBytes : 0;
    return sha2Layout(sha2::kSha256, p.n, counterBytes);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& /*p*/, Shape /*shape*/) const override {
    return Arena::bytesFor<Mgf1Hasher>();  // The larger of the two.
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    if (shape.role == Role::kNodes) return kSha2Suite.start(memory, p, seeds, shape, messages);
    copyToEach(messages, 0, seedFor(shape.role, seeds));
    if (shape.role == Role::kMask) return memory.make<Mgf1Hasher>(messages, layout(p, shape));
    return memory.make<Sha2Hasher>(sha2::kSha256, Bytes(), messages, layout(p, shape).length());
  }
};

constexpr Round3Shake kSimpleShake;
constexpr Round3Sha256 kSimpleSha256;
constexpr RobustSuite kRobustShake(kSimpleShake);
constexpr RobustSuite kRobustSha256(kSimpleSha256);

constexpr const HashSuite& suiteFor(const Parameters& p) {
  if (p.isRobust) return p.hash == HashFamily::kSha2 ? kRobustSha256 : kRobustShake;
  if (p.hash == HashFamily::kSha2) return kSimpleSha256;
  return kSimpleShake;
}

struct Sphincs final : Scheme<Randomizer, Digester> {
  explicit constexpr Sphincs(const ParameterSet& set)
      : Scheme(set, kRound3, suiteFor(set.parameters)) {}
};

struct VerifyingSphincs final : VerifyingOnly<Digester> {
  explicit constexpr VerifyingSphincs(const ParameterSet& set)
      : VerifyingOnly(set, kRound3, suiteFor(set.parameters)) {}
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(slhdsa::kSphincsSets, slhdsa::Sphincs)
PQCPP_IMPLEMENT_VERIFIERS(slhdsa::kSphincsSets, slhdsa::VerifyingSphincs)
