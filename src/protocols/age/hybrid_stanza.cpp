// The mlkem768x25519 stanza: HPKE's enc is its argument, and the sealed file key its body.
#include <string>

#include "common/curves/small_order.h"
#include "encoding/base64.h"
#include "pqcpp/hpke.h"
#include "protocols/age/failure.h"
#include "protocols/age/stanzas.h"

namespace pqcpp::age {
namespace {

namespace HPKE = CryptoPP::PQC::HPKE;
using Buffer = std::vector<std::uint8_t>;

constexpr std::size_t kEncBytes = CryptoPP::PQC::XWing::CIPHERTEXTBYTES;
constexpr std::string_view kInfo = "age-encryption.org/mlkem768x25519";
constexpr HPKE::Suite kSuite{HPKE::KDF::HKDF_SHA256, HPKE::AEAD::ChaCha20_Poly1305};

/// enc followed by the body, for each stanza of this type.
std::vector<Buffer> wrappedKeys(const std::vector<Stanza>& stanzas) {
  std::vector<Buffer> keys;
  for (const Stanza& stanza : stanzas) {
    if (stanza.type != kHybridType) continue;
    Buffer& key = keys.emplace_back(checkedArgument(
        stanza, stanza.arguments, kEncBytes, "one argument, of 1120 bytes in canonical Base64"));
    // No honest sender makes such a point, and the file would rest on ML-KEM alone.
    if (x25519::hasSmallOrder(Bytes(key).last(x25519::kBytes)))
      fail("the header is invalid: a stanza's X25519 point has small order");
    key.insert(key.end(), stanza.body.begin(), stanza.body.end());
  }
  return keys;
}

}  // namespace

Stanza wrap(Bytes fileKey, const Age::Recipient& recipient, CryptoPP::RandomNumberGenerator& rng) {
  HPKE::Sender sender(rng, recipient.GetKey(), kSuite, kInfo);
  const SecByteBlock body = sender.Seal(fileKey);
  Stanza stanza{std::string(kHybridType), {}, {body.begin(), body.end()}};
  base64::appendEncoded(stanza.arguments, bytesOf(sender.EncapsulatedKey()));
  return stanza;
}

std::optional<SecByteBlock> unwrap(const std::vector<Stanza>& stanzas,
                                   const std::vector<Age::Identity>& identities) {
  const std::vector<Buffer> candidates = wrappedKeys(stanzas);
  SecByteBlock fileKey(kFileKeyBytes);
  for (const Age::Identity& identity : identities) {
    const HPKE::Decryptor decryptor(identity.GetKey(), kSuite, kInfo);
    for (const Buffer& wrapped : candidates) {
      if (decryptor.Decrypt(CryptoPP::NullRNG(), wrapped.data(), wrapped.size(), fileKey.data())
              .isValidCoding)
        return fileKey;
    }
  }
  return std::nullopt;
}

}  // namespace pqcpp::age
