// Keys, ciphertexts and signatures as bytes. Random strings would fail the first check, so an input
// is a patch for a genuine one: a scheme's number, an offset in three bytes, and bytes to XOR
// there.
#include <cryptopp/mersenne.h>

#include <algorithm>
#include <optional>

#include "test/fuzz/target.h"
#include "test/programs/round_trip.h"
#include "test/support/quirks.h"

namespace pqcpp::fuzz {
namespace {

using test::RoundTrip;
constexpr std::size_t kHeaderBytes = 4;

bool isKem(const PQC::Scheme& scheme) { return scheme.Kind() == PQC::SchemeKind::KEM; }

class Patch {
 public:
  explicit Patch(Buffer input) : input_(std::move(input)) {
    input_.resize(std::max(input_.size(), kHeaderBytes));
  }

  [[nodiscard]] const PQC::Scheme& scheme() const {
    return schemes()[input_[0] % schemes().size()];
  }

  [[nodiscard]] const RoundTrip& genuine() const {
    static std::map<std::string, RoundTrip> made;
    CryptoPP::MT19937ar rng;
    return made.try_emplace(scheme().Name(), scheme(), rng).first->second;
  }

  /// What reaches past the end is dropped, unless the result `mayGrow`.
  [[nodiscard]] Buffer appliedTo(Buffer bytes, bool mayGrow = false) const {
    const std::size_t offset = (input_[1] + 256U * input_[2] + 65536U * input_[3]) % bytes.size();
    const std::size_t end = offset + input_.size() - kHeaderBytes;
    if (mayGrow) bytes.resize(std::max(bytes.size(), end));
    for (std::size_t i = offset; i < std::min(end, bytes.size()); ++i)
      bytes[i] ^= input_[kHeaderBytes + i - offset];
    return bytes;
  }

 private:
  Buffer input_;
};

template <class Filter>
std::vector<Buffer> patchesFor(const Filter& isWanted) {
  std::vector<Buffer> patches;
  for (std::size_t i = 0; i < schemes().size(); ++i) {
    if (!isWanted(schemes()[i])) continue;
    const auto number = static_cast<std::uint8_t>(i);
    patches.insert(patches.end(), {{number, 0, 0, 0}, {number, 0, 1, 0, 1}});
  }
  return patches;
}

std::vector<Buffer> patchesForAll() {
  return patchesFor([](const PQC::Scheme& /*scheme*/) { return true; });
}

/// The result of `operation`, or nothing if it refuses its input. Every back end must agree.
template <class Operation>
std::optional<Buffer> onEveryBackend(const PQC::Scheme& scheme, const Operation& operation) {
  std::vector<std::optional<Buffer>> results;
  for (const std::string& backend : PQC::AvailableBackends()) {
    try {
      results.emplace_back(operation(scheme.WithBackend(backend)));
    } catch (const CryptoPP::Exception&) {
      results.emplace_back();
    }
    require(results.back() == results.front(), "the back ends agree");
  }
  return results.front();
}

std::optional<Buffer> decapsulated(const PQC::Scheme& scheme, const Buffer& ciphertext,
                                   const Buffer& privateKey) {
  return onEveryBackend(scheme, [&](const PQC::Scheme& s) {
    Buffer secret(s.SharedSecretLength());
    s.KemDec(secret, ciphertext, privateKey);
    return secret;
  });
}

bool verifies(const PQC::Scheme& scheme, const Buffer& signature, const Buffer& message,
              const Buffer& publicKey) {
  const auto verdict = [&](const PQC::Scheme& s) {
    return Buffer(s.Verify(signature, message, publicKey) ? 1 : 0);
  };
  return onEveryBackend(scheme, verdict) == Buffer(1);
}

void rawKeys(const Buffer& input) {
  const Patch patch(input);
  const PQC::Scheme& scheme = patch.scheme();
  const RoundTrip& genuine = patch.genuine();
  const Buffer publicKey = patch.appliedTo(genuine.publicKey);
  const Buffer privateKey = patch.appliedTo(genuine.privateKey);
  onEveryBackend(scheme, [&](const PQC::Scheme& s) {
    CryptoPP::MT19937ar rng;
    Buffer output(s.CiphertextLength() + s.SignatureLength());
    Buffer secret(s.SharedSecretLength());
    if (isKem(s)) {
      s.KemEnc(output, secret, publicKey, rng);
    } else {
      output.resize(s.Signature(output, genuine.message, privateKey, rng));
    }
    return output;
  });
  if (isKem(scheme)) {
    decapsulated(scheme, genuine.output, privateKey);
    static_cast<void>(PQC::DecapsulationKey::FromBytes(scheme, privateKey));
  } else {
    verifies(scheme, genuine.output, genuine.message, publicKey);
    static_cast<void>(PQC::SigningKey::FromBytes(scheme, privateKey));
  }
}

void ciphertexts(const Buffer& input) {
  const Patch patch(input);
  if (!isKem(patch.scheme())) return;
  const RoundTrip& genuine = patch.genuine();
  const Buffer ciphertext = patch.appliedTo(genuine.output);
  const std::optional<Buffer> secret = decapsulated(patch.scheme(), ciphertext, genuine.privateKey);
  const bool isAccepted = secret == genuine.secret;
  if (patch.scheme().Has(PQC::SchemeFeature::ExplicitRejection))
    require(isAccepted || !secret, "a forged ciphertext gives no secret at all");
  const auto unbound = static_cast<std::ptrdiff_t>(test::quirksOf(patch.scheme()).unboundBytes);
  if (unbound != 0 &&
      std::equal(ciphertext.begin(), ciphertext.end() - unbound, genuine.output.begin()))
    return;
  require(isAccepted == (ciphertext == genuine.output),
          "only the genuine ciphertext gives the secret");
}

void signatures(const Buffer& input) {
  const Patch patch(input);
  if (isKem(patch.scheme())) return;
  const RoundTrip& genuine = patch.genuine();
  const Buffer signature = patch.appliedTo(genuine.output, true);
  const bool isValid = verifies(patch.scheme(), signature, genuine.message, genuine.publicKey);
  require(isValid == (signature == genuine.output), "only the genuine signature verifies");
  Buffer opened(signature.size());
  static_cast<void>(patch.scheme().Open(opened, signature, genuine.publicKey));
}

/// The patch lies over the generator's bytes, so that it can steer the samplers to their edges.
class PatchedRng : public CryptoPP::RandomNumberGenerator {
 public:
  explicit PatchedRng(const Buffer& input) : input_(&input) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    rest_.GenerateBlock(output, size);
    for (std::size_t i = 0; i < size && next_ < input_->size(); ++i) output[i] = (*input_)[next_++];
  }

 private:
  const Buffer* input_;
  std::size_t next_ = 1;
  CryptoPP::MT19937ar rest_;
};

void backends(const Buffer& input) {
  onEveryBackend(Patch(input).scheme(), [&](const PQC::Scheme& scheme) {
    PatchedRng rng(input);
    RoundTrip trip(scheme, rng);
    require(trip.worked, "a new key pair works");
    for (const Buffer* part :
         {&trip.publicKey, &trip.privateKey, &trip.secret, &trip.rejectionSecret})
      trip.output.insert(trip.output.end(), part->begin(), part->end());
    return trip.output;
  });
}

[[maybe_unused]] const bool kAdded =
    add("raw_keys", {patchesForAll, rawKeys}) && add("backends", {patchesForAll, backends}) &&
    add("ciphertexts", {[] { return patchesFor(isKem); }, ciphertexts}) &&
    add("signatures", {[] { return patchesFor(std::not_fn(isKem)); }, signatures});

}  // namespace
}  // namespace pqcpp::fuzz
