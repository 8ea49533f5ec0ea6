// Identities and recipients as text.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/access.h"
#include "api/checks.h"
#include "common/base/text.h"
#include "common/curves/small_order.h"
#include "core/algorithm.h"
#include "encoding/error.h"
#include "encoding/text.h"
#include "pqcpp/age.h"
#include "protocols/age/bech32.h"

namespace CryptoPP::PQC::Age {
namespace {

namespace bech32 = pqcpp::age::bech32;
using InvalidMaterial = CryptoMaterial::InvalidMaterial;

constexpr std::string_view kIdentityPrefix = "age-secret-key-pq-";
constexpr std::string_view kX25519Prefix = "age-secret-key-";
constexpr std::string_view kRecipientPrefix = "age1pq";

/// What a line holds, if it is one of age's identities that are not post-quantum.
const char* otherIdentity(std::string_view text) {
  if (bech32::hasPrefix(text, kX25519Prefix))
    return "a classical X25519 identity, which only decrypts";
  return text.starts_with("AGE-PLUGIN-") ? "a plugin's identity" : nullptr;
}

/// Names what stands where a key should. It may be a secret, so nothing of it is quoted.
std::string describe(std::string_view text) {
  if (const char* const other = otherIdentity(text)) return other;
  if (bech32::hasPrefix(text, kIdentityPrefix)) return "an identity, which is a private key";
  if (bech32::hasPrefix(text, kRecipientPrefix)) return "a recipient, which is a public key";
  const std::string why =
      "; pqcpp encrypts to no classical key, because a quantum computer could later open the file";
  if (text.starts_with("age1"))
    return text.rfind('1') == 3 ? "a classical X25519 recipient" + why
                                : "another type of recipient";
  if (text.starts_with("ssh-")) return "an SSH key" + why;
  if (text.starts_with("-----BEGIN AGE") || text.starts_with("age-encryption.org/"))
    return "an encrypted file";
  if (text.starts_with("-----BEGIN")) return "a PEM block";
  return text.empty() ? "nothing" : "other text";
}

struct KeyType {
  std::string_view prefix;
  std::size_t bytes;
  const char* name;
  const char* expected;
};

constexpr KeyType kIdentity{kIdentityPrefix, XWing::SEEDBYTES, "identity",
                            "a post-quantum identity (AGE-SECRET-KEY-PQ-1...)"};
constexpr KeyType kX25519Identity{kX25519Prefix, pqcpp::x25519::kBytes, "identity",
                                  "an X25519 identity (AGE-SECRET-KEY-1...)"};
constexpr KeyType kRecipient{kRecipientPrefix, XWing::PUBLICKEYBYTES, "recipient",
                             "a post-quantum recipient (age1pq1...)"};

/// `where` begins each message. It names the line, if the key is in a file.
[[noreturn]] void failExpecting(const KeyType& type, const std::string& where,
                                const std::string& found) {
  throw InvalidMaterial(where + "expected " + type.expected + ", but found " + found);
}

SecByteBlock decode(const KeyType& type, std::string_view text, const std::string& where) {
  if (!bech32::hasPrefix(text, type.prefix)) failExpecting(type, where, describe(text));
  SecByteBlock bytes(type.bytes);
  try {
    bech32::decode(pqcpp::bytesOf(bytes), type.prefix, text);
  } catch (const pqcpp::encoding::Error& error) {
    throw InvalidMaterial(where + "the " + type.name + " is damaged: " + error.what());
  }
  return bytes;
}

Identity parseIdentity(std::string_view text, const std::string& where) {
  return Identity(DecapsulationKey::FromSeed(XWing::GetScheme(), decode(kIdentity, text, where)));
}

Recipient parseRecipient(std::string_view text, const std::string& where) {
  const SecByteBlock bytes = decode(kRecipient, text, where);
  try {
    return Recipient(EncapsulationKey::FromBytes(XWing::GetScheme(), bytes));
  } catch (const InvalidMaterial& error) {
    throw InvalidMaterial(where + "the recipient is not a valid key: " + error.what());
  }
}

/// Calls onLine(line, where) for each line that is neither blank nor a comment, without the white
/// space around it. The branches tell a key's characters from layout, and none from another.
template <class OnLine>
void forEachKeyLine(std::string_view file, const OnLine& onLine) {
  const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
  const SecByteBlock utf8 = pqcpp::encoding::readText(pqcpp::asBytes(file));
  std::string_view text = pqcpp::asText(pqcpp::bytesOf(utf8));
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    line = pqcpp::encoding::withoutMark(line);
    while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
    while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
    if (!line.empty() && line.front() != '#') onLine(line, "line " + std::to_string(number) + ": ");
  }
}

void requireXWing(const KeyBase& key) {
  pqcpp::Access::state(key);  // It must not be empty.
  if (key.GetScheme() != XWing::GetScheme())
    throw InvalidMaterial("age: expected an X-Wing key, but got one of " + key.AlgorithmName());
}

}  // namespace

Identity::Identity(const DecapsulationKey& key) : m_key(key) { requireXWing(key); }

Identity Identity::FromString(std::string_view text) { return parseIdentity(text, ""); }

std::vector<Identity> Identity::ListFromText(std::string_view text) {
  std::vector<Identity> identities;
  const char* skipped = "nothing";
  forEachKeyLine(text, [&](std::string_view line, const std::string& where) {
    if (const char* const other = otherIdentity(line)) {
      skipped = other;
    } else {
      identities.push_back(parseIdentity(line, where));
    }
  });
  if (identities.empty()) failExpecting(kIdentity, "", skipped);
  return identities;
}

std::string Identity::ToString() const {
  return bech32::encode(kIdentityPrefix, pqcpp::bytesOf(m_key.ToBytes()), bech32::Case::kUpper);
}

X25519Identity X25519Identity::FromString(std::string_view text) {
  return X25519Identity(decode(kX25519Identity, text, ""));
}

Keyring& Keyring::AddText(std::string_view text) {
  Keyring grown = *this;
  forEachKeyLine(text, [&](std::string_view line, const std::string& where) {
    if (bech32::hasPrefix(line, kX25519Prefix)) {
      grown.Add(X25519Identity(decode(kX25519Identity, line, where)));
    } else if (otherIdentity(line) == nullptr) {
      grown.Add(parseIdentity(line, where));
    }
  });
  return *this = std::move(grown);
}

Recipient::Recipient(const EncapsulationKey& key) : m_key(key) {
  requireXWing(key);
  // No identity has such a point, and a file for it would rest on ML-KEM alone.
  const SecByteBlock bytes = m_key.ToBytes();
  if (pqcpp::x25519::hasSmallOrder(pqcpp::bytesOf(bytes).last(pqcpp::x25519::kBytes)))
    throw InvalidMaterial("X-Wing: the public key's X25519 point has small order");
}

Recipient Recipient::FromString(std::string_view text) { return parseRecipient(text, ""); }

std::vector<Recipient> Recipient::ListFromText(std::string_view text) {
  std::vector<Recipient> recipients;
  forEachKeyLine(text, [&](std::string_view line, const std::string& where) {
    recipients.push_back(parseRecipient(line, where));
  });
  if (recipients.empty()) failExpecting(kRecipient, "", "nothing");
  return recipients;
}

std::string Recipient::ToString() const {
  return bech32::encode(kRecipientPrefix, pqcpp::bytesOf(m_key.ToBytes()), bech32::Case::kLower);
}

}  // namespace CryptoPP::PQC::Age
