#include "tools/file_kinds.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "encoding/text.h"

namespace pqcpp::tools {
namespace {

using CryptoPP::PQC::ByteView;

bool isDer(ByteView head, std::uintmax_t size) {
  if (head.size() < 8 || head.data()[0] != 0x30) return false;
  const std::size_t extra = head.data()[1] < 0x80 ? 0 : head.data()[1] - 0x80U;
  if (extra > 4) return false;
  std::uintmax_t length = extra == 0 ? head.data()[1] : 0;
  for (std::size_t i = 0; i < extra; ++i) length = length << 8 | head.data()[2 + i];
  const CryptoPP::byte firstField = head.data()[2 + extra];
  return 2 + extra + length == size && (firstField == 0x02 || firstField == 0x30);
}

FileKind kindOfText(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  // A header whose first stanza is a passphrase's, and its first 30 bytes in Base64.
  if (text.starts_with("age-encryption.org/v1\n-> scrypt ") ||
      (text.starts_with("-----BEGIN AGE") && has("YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IHNjcnlw")))
    return FileKind::kAgePassphraseFile;
  if (has("AGE-SECRET-KEY-") || has("AGE-PLUGIN-") || has("# public key: age1"))
    return FileKind::kAgeIdentities;
  if (has("-----BEGIN PQCPP STATEFUL PRIVATE KEY-----")) return FileKind::kStatefulKey;
  if (has(" KEY-----") || has(" KEY BLOCK-----")) return FileKind::kPemKey;
  if (has("CERTIFICATE-----")) return FileKind::kPemCertificate;
  if (text.starts_with("age-encryption.org/") || has("-----BEGIN AGE ENCRYPTED FILE"))
    return FileKind::kAgeFile;
  if (text.starts_with("-----BEGIN CMS-----") || text.starts_with("-----BEGIN PKCS7-----"))
    return FileKind::kUnknown;  // A signature or a ciphertext, as it is in DER.
  if (has("-----BEGIN ")) return FileKind::kOtherPem;
  if (has("age1pq1") || text.starts_with("age1") || has("\nage1")) return FileKind::kAgeRecipients;
  return FileKind::kUnknown;
}

std::string_view charactersOf(const SecByteBlock& text) {
  return {reinterpret_cast<const char*>(text.data()), text.size()};
}

}  // namespace

FileKind kindOfFile(ByteView head, std::uintmax_t size) {
  if (isDer(head, size)) return FileKind::kDer;
  SecByteBlock text = encoding::readText({head.data(), head.size()});
  // A key is also worth keeping where it was appended to a file in a narrower encoding.
  const auto* end = std::remove(text.begin(), text.end(), 0);
  return kindOfText(
      {reinterpret_cast<const char*>(text.data()), static_cast<std::size_t>(end - text.data())});
}

bool isAscii(ByteView file) {
  unsigned others = 0;
  for (const unsigned byte : file)
    others |=
        static_cast<unsigned>(byte - ' ' > '~' - ' ') & static_cast<unsigned>(byte - '\t' > 4);
  return file.size() != 0 && others == 0;
}

bool isText(ByteView file) { return isAscii(encoding::readText({file.data(), file.size()})); }

std::size_t countPemBlocks(ByteView file) {
  const SecByteBlock utf8 = encoding::readText({file.data(), file.size()});
  const std::string_view text = charactersOf(utf8);
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find("-----BEGIN ", at)) != text.npos; ++at) ++count;
  return count;
}

const char* describe(FileKind kind) {
  constexpr std::array kDescriptions{"data that age has encrypted",
                                     "data under a passphrase, perhaps an age identity",
                                     "an age identity",
                                     "an age recipient",
                                     "a key with state",
                                     "a key",
                                     "a certificate",
                                     "a PEM block",
                                     "a key or certificate in DER",
                                     "other data"};
  return kDescriptions.at(static_cast<std::size_t>(kind));
}

}  // namespace pqcpp::tools
