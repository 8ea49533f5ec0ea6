// CMS messages: one target for each of BER, PEM, SignedData and the envelopes. The keys are the same
// in every run, so that a corpus keeps its worth.
#include <cryptopp/drbg.h>

#include <algorithm>
#include <optional>
#include <string>

#include "encoding/error.h"
#include "pqcpp/cms.h"
#include "protocols/cms/armor.h"
#include "protocols/cms/ber.h"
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

std::vector<Buffer> signedMessages(CMS::Format format = CMS::Format::BER) {
  std::vector<Buffer> messages;
  for (const unsigned mode : {0U, 1U, 2U, 3U}) {
    CMS::SigningOptions options;
    options.attach = (mode & 1) != 0;
    options.signedAttributes = (mode & 2) != 0;
    options.format = format;
    messages.push_back(filtered(
        CMS::SigningFilter(parties().rng, parties().signer, parties().signing, nullptr, options), kContent));
  }
  if (format == CMS::Format::BER) messages.push_back(withIndefiniteLengths(messages.back()));
  return messages;
}

std::vector<Buffer> envelopes() {
  const Buffer sealed = filtered(CMS::EncryptionFilter(parties().rng, {parties().receiving}), kContent);
  // The same recipients in an EnvelopedData, with AES-256-CBC of zeros.
  Buffer legacy{0x30, 0x80, 0x06, 0x09, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01,
                0x07, 0x03, 0xA0, 0x80, 0x30, 0x80, 0x02, 0x01, 0x03};
  constexpr std::ptrdiff_t kRecipients = 28;
  legacy.insert(legacy.end(), sealed.begin() + kRecipients,
                sealed.begin() + kRecipients + 4 + 256 * sealed[kRecipients + 2] + sealed[kRecipients + 3]);
  legacy.insert(legacy.end(), {0x30, 0x80, 0x06, 0x01, 0x2A, 0x30, 0x1D, 0x06, 0x09, 0x60, 0x86,
                               0x48, 0x01, 0x65, 0x03, 0x04, 0x01, 0x2A, 0x04, 0x10});
  legacy.insert(legacy.end(), 16, 0);
  legacy.insert(legacy.end(), {0xA0, 0x80, 0x04, 0x20});
  legacy.insert(legacy.end(), 32 + 5 * 2, 0);
  return {sealed, withIndefiniteLengths(sealed), legacy};
}

void verifyMessage(const Buffer& input) {
  CMS::VerificationOptions options;
  options.chain = options.chain.At(parties().now);
  try {
    require(filtered(CMS::VerificationFilter({parties().root}, nullptr, options), input) == kContent,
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

/// Whether the reader takes the input in pieces of this size.
bool takes(Transform& reader, Bytes input, std::size_t pieceBytes) {
  try {
    while (!input.empty()) reader.put(take(input, std::min(input.size(), pieceBytes)));
    reader.finish();
    return true;
  } catch (const encoding::Error&) {
    return false;
  }
}

Emit appendingTo(Buffer& output) {
  return [&output](Bytes piece) { output.insert(output.end(), piece.begin(), piece.end()); };
}

/// The outline and the content.
std::optional<std::pair<Buffer, Buffer>> split(const Buffer& input, std::size_t pieceBytes) {
  Buffer content;
  cms::BerSplitter splitter(appendingTo(content));
  if (!takes(splitter, input, pieceBytes)) return std::nullopt;
  return std::pair(Buffer(splitter.outline().begin(), splitter.outline().end()), content);
}

void splitBer(const Buffer& input) {
  const auto parts = split(input, input.size());
  require(parts == split(input, 3), "the pieces do not matter");
  if (parts) require(split(parts->first, 5) == std::pair(parts->first, Buffer()), "an outline is its own");
}

std::optional<Buffer> unarmored(const Buffer& input, std::size_t pieceBytes) {
  Buffer output;
  cms::PemReader reader(appendingTo(output));
  return takes(reader, input, pieceBytes) ? std::optional(output) : std::nullopt;
}

void readPem(const Buffer& input) {
  require(unarmored(input, input.size()) == unarmored(input, 3), "the pieces do not matter");
}

std::vector<Buffer> pemTexts() {
  const std::string text = "MIME-Version: 1.0\n-----BEGIN PKCS7-----\r\nMIAAAA==\r\n-----END PKCS7-----\n";
  std::vector<Buffer> texts{copyOf(text), {0xFF, 0xFE}, signedMessages(CMS::Format::PEM).front()};
  for (const char character : text) texts[1].insert(texts[1].end(), {static_cast<std::uint8_t>(character), 0});
  return texts;
}

const bool kAdded = add("cms-ber", {envelopes, splitBer}) && add("cms-pem", {pemTexts, readPem}) &&
                    add("cms-signed", {[] { return signedMessages(); }, verifyMessage}) &&
                    add("cms-enveloped", {envelopes, decryptMessage});

}  // namespace
}  // namespace pqcpp::fuzz
