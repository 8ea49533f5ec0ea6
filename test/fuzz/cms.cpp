// Signed and encrypted CMS messages. The keys are the same in every run, so a corpus keeps its
// worth.
#include <cryptopp/drbg.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "pqcpp/cms.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

namespace CMS = PQC::CMS;
namespace PKIX = PQC::PKIX;

const Buffer kContent{'p', 'q', 'c', 'p', 'p'};

struct Parties {
  Buffer entropy = Buffer(32);
  CryptoPP::Hash_DRBG<> rng{entropy.data(), entropy.size()};
  PKIX::Time now = PKIX::ParseTime("2027-01-01");
  PQC::Signer signer{rng, PQC::Scheme::Find("ML-DSA-44")};
  PQC::DecapsulationKey key{rng, PQC::Scheme::Find("ML-KEM-512")};
  PKIX::Certificate root = PKIX::SelfSign(rng, signer, PKIX::Name::FromString("CN=Root"),
                                          PKIX::Profile().CA().NotBefore(now));
  PKIX::Certificate signing = issue(PQC::VerifyingKey(signer.GetKey()));
  PKIX::Certificate receiving = issue(PQC::EncapsulationKey(key));

  PKIX::Certificate issue(const PQC::PublicKeyBase& subject) {
    return PKIX::Issue(rng, signer, root, PKIX::Name::FromString("CN=End"), subject,
                       PKIX::Profile().NotBefore(now));
  }
};

Parties& parties() {
  static Parties all;
  return all;
}

Buffer filtered(CryptoPP::Filter&& filter, const Buffer& input) {
  Buffer output;
  filter.Detach(new CryptoPP::VectorSink(output));
  try {
    filter.PutMessageEnd(input.data(), input.size());
  } catch (const CryptoPP::Exception&) {
    require(output.empty(), "a message that is refused releases nothing");
    throw;
  }
  return output;
}

/// Of a message whose three outer lengths have two bytes each, the same with indefinite ones.
Buffer withIndefiniteLengths(Buffer message) {
  const std::size_t afterType = 6 + message[5];
  for (const std::size_t header : {afterType + 4, afterType, std::size_t{0}}) {
    const auto length = message.begin() + static_cast<std::ptrdiff_t>(header) + 1;
    *message.erase(length, length + 2) = 0x80;
    message.insert(message.end(), 2, 0);
  }
  return message;
}

std::vector<Buffer> signedMessages() {
  std::vector<Buffer> messages;
  for (const unsigned mode : {0U, 1U, 2U, 3U}) {
    CMS::SigningOptions options;
    options.attach = (mode & 1) != 0;
    options.signedAttributes = (mode & 2) != 0;
    messages.push_back(filtered(
        CMS::SigningFilter(parties().rng, parties().signer, parties().signing, nullptr, options),
        kContent));
  }
  messages.push_back(withIndefiniteLengths(messages.back()));
  return messages;
}

std::vector<Buffer> envelopes() {
  const Buffer sealed =
      filtered(CMS::EncryptionFilter(parties().rng, {parties().receiving}), kContent);
  // The same recipients in an EnvelopedData, with AES-256-CBC of zeros.
  Buffer legacy{0x30, 0x80, 0x06, 0x09, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D,
                0x01, 0x07, 0x03, 0xA0, 0x80, 0x30, 0x80, 0x02, 0x01, 0x03};
  constexpr std::ptrdiff_t kRecipients = 28;
  legacy.insert(
      legacy.end(), sealed.begin() + kRecipients,
      sealed.begin() + kRecipients + 4 + 256 * sealed[kRecipients + 2] + sealed[kRecipients + 3]);
  legacy.insert(legacy.end(), {0x30, 0x80, 0x06, 0x01, 0x2A, 0x30, 0x1D, 0x06, 0x09, 0x60,
                               0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x01, 0x2A, 0x04, 0x10});
  legacy.insert(legacy.end(), 16, 0);
  legacy.insert(legacy.end(), {0xA0, 0x80, 0x04, 0x20});
  legacy.insert(legacy.end(), 32 + 5 * 2, 0);
  return {sealed, withIndefiniteLengths(sealed), legacy};
}

void verifyMessage(const Buffer& input) {
  CMS::VerificationOptions options;
  options.chain = options.chain.At(parties().now);
  try {
    require(
        filtered(CMS::VerificationFilter({parties().root}, nullptr, options), input) == kContent,
        "only signed content is good");
  } catch (const CryptoPP::InvalidArgument&) {
    filtered(CMS::VerificationFilter({parties().root}, input, nullptr, options), kContent);
  }
}

void decryptMessage(const Buffer& input) {
  CMS::DecryptionOptions options;
  options.allowUnauthenticated = true;
  if (input.size() % 2 == 0) options.certificate = parties().receiving;
  CMS::DecryptionFilter filter(parties().key, nullptr, options);
  const Buffer content = filtered(std::move(filter), input);
  require(content == kContent || !filter.WasAuthenticated(),  // NOLINT(bugprone-use-after-move)
          "only encrypted content is authentic");
}

[[maybe_unused]] const bool kAdded = add("cms-signed", {signedMessages, verifyMessage}) &&
                                     add("cms-enveloped", {envelopes, decryptMessage});

}  // namespace
}  // namespace pqcpp::fuzz
