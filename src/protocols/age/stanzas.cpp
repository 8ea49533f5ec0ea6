#include "protocols/age/stanzas.h"

#include <string>

#include "common/base/text.h"
#include "encoding/base64.h"
#include "encoding/error.h"
#include "protocols/age/failure.h"
#include "protocols/hpke/primitives.h"

namespace pqcpp::age {
namespace {

constexpr ByteArray<Aead::kNonceBytes> kZeroNonce{};

}  // namespace

std::vector<std::uint8_t> checkedArgument(const Stanza& stanza, std::string_view argument,
                                          std::size_t size, const char* syntax) {
  std::vector<std::uint8_t> bytes;
  if (!base64::appendDecoded(bytes, argument) || bytes.size() != size)
    fail("the header is damaged: an " + stanza.type + " stanza must have " + syntax);
  if (stanza.body.size() != kWrappedBytes) {
    const std::string role = "body of an " + stanza.type + " stanza";
    fail("the header is damaged: " +
         encoding::describeLength(role.c_str(), kWrappedBytes, stanza.body.size()));
  }
  return bytes;
}

SecByteBlock deriveKey(Bytes secret, Bytes salt, std::string_view info) {
  const hpke::Hkdf hkdf(hpke::KDF::HKDF_SHA256);
  return hkdf.expand(bytesOf(hkdf.extract(salt, {secret})), {asBytes(info)}, 32);
}

std::unique_ptr<Aead> newCipher(Bytes key) {
  return hpke::newAead(hpke::AEAD::ChaCha20_Poly1305, key, CryptoPP::PQC::XWing::GetScheme());
}

std::vector<std::uint8_t> sealBody(Bytes wrapKey, Bytes fileKey) {
  std::vector<std::uint8_t> body(kWrappedBytes);
  newCipher(wrapKey)->seal(body, kZeroNonce, {}, fileKey);
  return body;
}

std::optional<SecByteBlock> openBody(Bytes wrapKey, Bytes body) {
  SecByteBlock fileKey(kFileKeyBytes);
  if (!newCipher(wrapKey)->open(bytesOf(fileKey), kZeroNonce, {}, body)) return std::nullopt;
  return fileKey;
}

}  // namespace pqcpp::age
