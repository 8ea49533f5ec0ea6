// age files, and files of its keys.
#include <cryptopp/base64.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

namespace Age = PQC::Age;

constexpr std::string_view kPlaintext = "pqcpp";

const Age::Identity& identity() {
  static const Age::Identity key(PQC::XWing::PrivateKey::FromSeed(Buffer(32)));
  return key;
}

// An X25519 identity, and a file of kPlaintext that age wrote for it, in Base64.
constexpr std::string_view kClassical =
    "AGE-SECRET-KEY-10UPNY6FW8TNRQ9P2NTZ5RZZJSVK2XKC9VZ6XQCU7QQS90ZG5CTAQASUMAA";
constexpr std::string_view kClassicalFile =
    "YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSAzSTlsd0IyQ3NLNm02N3VFVFpncEFOeGhkTXpHRGswa2d3aWhW"
    "RlphUXg4CmY3Tzl6MTVIMHI4K0xZM3RXTGZ6TUhhQ01FbStGc1kzT2c2eEt3OG5iLzQKLS0tIFdMSTRIK3FCWHlVa0xz"
    "L1ZNTlJ1UGRhTFdFSGFsaUpFUTYxT0Z6U2QzVWsKx11l4xnuZu6GpMSeLRZamrjzAVchSmLdodBmmN050pcfhUg+dQ==";

const Age::Passphrase& passphrase() {
  static const Age::Passphrase cheapest(kPlaintext, 1);
  return cheapest;
}

const Age::Keyring& keys() {
  static const Age::Keyring all = Age::Keyring()
                                      .Add(identity())
                                      .AddText(kClassical)
                                      .SetPassphrase(passphrase())
                                      .SetMaxWorkFactor(4);
  return all;
}

std::vector<Buffer> encryptedFiles() {
  std::vector<Buffer> files(2);
  const CryptoPP::StringSource classical(
      std::string(kClassicalFile), true,
      new CryptoPP::Base64Decoder(new CryptoPP::VectorSink(files[0])));
  const CryptoPP::StringSource protectedFile(
      std::string(kPlaintext), true,
      new Age::EncryptionFilter(PQC::SystemRNG(), passphrase(),
                                new CryptoPP::VectorSink(files[1])));
  for (const Age::Format format : {Age::Format::Binary, Age::Format::Armored}) {
    const CryptoPP::StringSource pipeline(
        std::string(kPlaintext), true,
        new Age::EncryptionFilter(PQC::SystemRNG(), {Age::Recipient(identity())},
                                  new CryptoPP::VectorSink(files.emplace_back()), format));
  }
  Buffer utf16{0xFF, 0xFE};
  for (const std::uint8_t character : files.back()) utf16.insert(utf16.end(), {character, 0});
  files.push_back(utf16);
  return files;
}

std::optional<std::string> decrypted(const Buffer& file, std::size_t piece) {
  std::string plaintext;
  Age::DecryptionFilter filter(keys(), new CryptoPP::StringSink(plaintext));
  try {
    for (std::size_t done = 0; done < file.size(); done += piece)
      filter.Put(&file[done], std::min(piece, file.size() - done));
    filter.MessageEnd();
    return plaintext;
  } catch (const CryptoPP::InvalidCiphertext&) {
    require(plaintext.empty(), "a file of one chunk that fails releases nothing");
    return std::nullopt;
  }
}

void decrypt(const Buffer& file) {
  const auto whole = decrypted(file, file.size());
  require(!whole || *whole == kPlaintext, "only the genuine plaintext comes out");
  require(decrypted(file, 1 + file.size() % 71) == whole, "how the input is cut does not matter");
}

std::vector<Buffer> keyFiles() {
  return {copyOf("# A comment\n" + identity().ToString() + "\n"), copyOf(kClassical),
          copyOf(Age::Recipient(identity()).ToString() + "\r\n")};
}

void readKeys(const Buffer& file) {
  const std::string text(file.begin(), file.end());
  try {
    require(!Age::Identity::ListFromText(text).empty(), "a file that is read has an identity");
  } catch (const CryptoPP::Exception&) {
    require(!Age::Recipient::ListFromText(text).empty(), "a file that is read has a recipient");
  }
}

void readKeyring(const Buffer& file) {
  const std::string text(file.begin(), file.end());
  const std::size_t count = Age::Keyring().AddText(text).GetIdentities().size();
  require(count == 0 || count == Age::Identity::ListFromText(text).size(),
          "both readers find the same post-quantum identities");
}

[[maybe_unused]] const bool kAdded = add("age", {encryptedFiles, decrypt}) &&
                                     add("age-keys", {keyFiles, readKeys}) &&
                                     add("age-keyring", {keyFiles, readKeyring});

}  // namespace
}  // namespace pqcpp::fuzz
