#include "protocols/age/file_key.h"

#include <algorithm>

#include "common/base/constant_time.h"
#include "common/base/text.h"
#include "encoding/names.h"
#include "protocols/age/failure.h"
#include "protocols/hpke/primitives.h"

namespace pqcpp::age {
namespace {

static_assert(kMaxStanzas == Age::MAX_RECIPIENTS);
static_assert(kMaxHeaderBytes == Age::MAX_HEADER_BYTES);

/// "2 of type "mlkem768x25519", 1 of type "X25519""
std::string describeRecipients(const std::vector<Stanza>& stanzas) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> parts;
  for (auto stanza = stanzas.begin(); stanza != stanzas.end(); ++stanza) {
    if (std::ranges::find(stanzas, stanza->type, &Stanza::type) != stanza) continue;
    if (parts.size() == kMostNamed) return join(parts) + " and others";
    const bool isKnown = stanza->type == kHybridType || stanza->type == kX25519Type;
    parts.push_back(std::to_string(std::ranges::count(stanzas, stanza->type, &Stanza::type)) +
                    " of type " + quoted(stanza->type) + (isKnown ? "" : " (not supported)"));
  }
  return join(parts);
}

SecByteBlock unwrapWithPassphrase(const std::vector<Stanza>& stanzas, const Age::Keyring& keys) {
  // Otherwise another recipient could forge a file that the passphrase seems to vouch for.
  if (stanzas.size() != 1)
    fail("the header is invalid: a passphrase (scrypt) must be a file's only recipient");
  if (!keys.GetPassphraseSource())
    throw Age::NoMatchingIdentity("age: the file is for a passphrase (scrypt), not an identity");
  if (auto key = unwrap(stanzas.front(), keys.GetPassphraseSource(), keys.GetMaxWorkFactor()))
    return *key;
  throw Age::NoMatchingIdentity("age: the passphrase is wrong, or the file is damaged");
}

SecByteBlock unwrapWithAny(const std::vector<Stanza>& stanzas, const Age::Keyring& keys) {
  if (std::ranges::count(stanzas, kScryptType, &Stanza::type) != 0)
    return unwrapWithPassphrase(stanzas, keys);
  if (auto key = unwrap(stanzas, keys.GetIdentities())) return *key;
  if (auto key = unwrap(stanzas, keys.GetX25519Identities())) return *key;
  throw Age::NoMatchingIdentity("age: no identity matches a recipient of the file, which has " +
                                describeRecipients(stanzas));
}

}  // namespace

FileKey::FileKey(CryptoPP::RandomNumberGenerator& rng) : key_(kFileKeyBytes) {
  rng.GenerateBlock(key_.data(), key_.size());
}

FileKey::FileKey(const HeaderParser& header, const Age::Keyring& keys)
    : key_(unwrapWithAny(header.stanzas(), keys)) {
  if (!ct::Mask::ifEqual(bytesOf(macOf(header.coveredByMac())), header.mac()).declassify())
    fail("the header has been altered: its MAC is wrong");  // The verdict is public.
}

std::string FileKey::headerFor(const Audience& audience,
                               CryptoPP::RandomNumberGenerator& rng) const {
  std::vector<Stanza> stanzas;
  if (const auto* const passphrase = std::get_if<Age::Passphrase>(&audience)) {
    stanzas.push_back(wrap(bytesOf(key_), *passphrase, rng));
  } else {
    for (const Age::Recipient& recipient : std::get<std::vector<Age::Recipient>>(audience))
      stanzas.push_back(wrap(bytesOf(key_), recipient, rng));
  }
  std::string header = formatHeader(stanzas);
  const SecByteBlock mac = macOf(asBytes(header));
  ct::declassify(bytesOf(mac));  // It is part of the file.
  appendMac(header, bytesOf(mac));
  return header;
}

std::unique_ptr<Aead> FileKey::payloadCipher(Bytes nonce) const {
  return newCipher(bytesOf(deriveKey(bytesOf(key_), nonce, "payload")));
}

SecByteBlock FileKey::macOf(Bytes header) const {
  return hpke::Hkdf(hpke::KDF::HKDF_SHA256)
      .hmac(bytesOf(deriveKey(bytesOf(key_), {}, "header")), {header});
}

}  // namespace pqcpp::age
