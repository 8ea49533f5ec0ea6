// A file's key: how the header carries it, and the keys that derive from it.
#pragma once

#include <cryptopp/secblock.h>

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "common/base/bytes.h"
#include "pqcpp/age.h"
#include "protocols/age/header.h"
#include "protocols/age/stanzas.h"
#include "protocols/hpke/aead.h"

namespace pqcpp::age {

/// Who can open a file.
using Audience = std::variant<std::vector<Age::Recipient>, Age::Passphrase>;

class FileKey {
 public:
  /// A new key.
  explicit FileKey(CryptoPP::RandomNumberGenerator& rng);

  /// The key of a complete header, whose MAC it verifies. Throws NoMatchingIdentity, or fails.
  FileKey(const HeaderParser& header, const Age::Keyring& keys);

  /// The whole header that carries the key to them.
  [[nodiscard]] std::string headerFor(const Audience& audience,
                                      CryptoPP::RandomNumberGenerator& rng) const;

  [[nodiscard]] std::unique_ptr<Aead> payloadCipher(Bytes nonce) const;

 private:
  [[nodiscard]] CryptoPP::SecByteBlock macOf(Bytes header) const;

  CryptoPP::SecByteBlock key_;
};

}  // namespace pqcpp::age
