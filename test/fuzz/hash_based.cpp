// HSS, XMSS and XMSS^MT: their verifiers, and the texts of their parameters.
#include <algorithm>
#include <array>
#include <string>

#include "kat/memory_store.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 4> kExamples{
    {{"HSS", "H5/W4"},
     {"HSS", "LMS_SHAKE_M24_H5/LMOTS_SHAKE_N24_W2, sha256/H5/W1"},
     {"XMSS", "SHA2_10_192"},
     {"XMSSMT", "XMSSMT-SHA2_20/4_256"}}};

PQC::Scheme schemeFor(std::uint8_t choice) {
  return PQC::Scheme::Find(kExamples[choice % kExamples.size()].first);
}

constexpr auto kExampleCount = static_cast<std::uint8_t>(kExamples.size());

/// An input is an example's number, a key's length, that key, and a signed message.
const std::vector<Buffer>& signedMessages() {
  static const std::vector<Buffer> inputs = [] {
    std::vector<Buffer> made;
    for (std::uint8_t i = 0; i < kExampleCount; ++i) {
      const kat::ThrowawayKey key(PQC::SystemRNG(), schemeFor(i), kExamples[i].second);
      const Buffer message{'m'};
      const Buffer publicKey = copyOf(key.signer.GetPublicKey().ToBytes());
      Buffer input{i, static_cast<std::uint8_t>(publicKey.size())};
      for (const Buffer& part : {publicKey, copyOf(key.sign(message)), message})
        std::ranges::copy(part, std::back_inserter(input));
      made.push_back(input);
    }
    return made;
  }();
  return inputs;
}

void verifySignedMessage(const Buffer& input) {
  if (input.size() < 3 || input.size() - 3 < input[1]) return;
  const PQC::Scheme scheme = schemeFor(input[0]);
  const Buffer key(input.begin() + 2, input.begin() + 2 + input[1]);
  const Buffer whole(input.begin() + 2 + input[1], input.end());
  const Buffer signature(whole.begin(), whole.end() - 1);
  const Buffer message{whole.back()};
  Buffer opened(whole.size());
  const auto length = scheme.Open(opened, whole, key);
  const bool isValid =
      PQC::Verifier(PQC::VerifyingKey::FromBytes(scheme, key)).Verify(message, signature);
  require(isValid == length.has_value(), "both ways to verify agree");
  require(!isValid || message == Buffer{'m'}, "no other message was signed");
}

std::vector<Buffer> parameterTexts() {
  std::vector<Buffer> inputs;
  for (std::uint8_t i = 0; i < kExampleCount; ++i)
    inputs.push_back(copyOf(static_cast<char>(i) + std::string(kExamples[i].second)));
  return inputs;
}

/// Key generation is given up at once, unless its trees are small.
std::string nameOf(const PQC::Scheme& scheme, const std::string& text) {
  const auto options = kat::onOneThread().Progress([](std::uint64_t /*done*/, std::uint64_t total) {
    if (total > 64) throw CryptoPP::InvalidArgument("this would take too long");
  });
  return PQC::StatefulSigner(std::make_shared<kat::MemoryStore>(), PQC::SystemRNG(), scheme, text,
                             options)
      .Parameters();
}

void readParameters(const Buffer& input) {
  if (input.empty()) return;
  const PQC::Scheme scheme = schemeFor(input[0]);
  const std::string name = nameOf(scheme, {input.begin() + 1, input.end()});
  try {
    require(nameOf(scheme, name) == name, "a key's own name gives the same parameters");
  } catch (const CryptoPP::Exception&) {
    require(false, "a key's own name is read");
  }
}

[[maybe_unused]] const bool kAdded =
    add("stateful-verify", {signedMessages, verifySignedMessage}) &&
    add("stateful-parameters", {parameterTexts, readParameters});

}  // namespace
}  // namespace pqcpp::fuzz
