#include "keyfile/password.h"

#include <cryptopp/pwdbased.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <bit>

#include "common/aes/modes.h"
#include "common/base/constant_time.h"
#include "encoding/der.h"

namespace pqcpp::keyfile {
namespace {

template <class Hash>
void pbkdf2(MutableBytes key, Bytes password, Bytes salt, std::uint32_t iterations) {
  // Crypto++ takes no null pointer, even with a length of zero.
  const auto start = [&](Bytes bytes) { return bytes.empty() ? key.data() : bytes.data(); };
  CryptoPP::PKCS5_PBKDF2_HMAC<Hash>().DeriveKey(key.data(), key.size(), 0, start(password),
                                                password.size(), start(salt), salt.size(),
                                                iterations);
}

/// In the order of Prf.
constexpr std::array kDerivations{pbkdf2<CryptoPP::SHA1>, pbkdf2<CryptoPP::SHA224>,
                                  pbkdf2<CryptoPP::SHA256>, pbkdf2<CryptoPP::SHA384>,
                                  pbkdf2<CryptoPP::SHA512>};

/// Whether `secret` begins with the DER header of a SEQUENCE that ends where it does.
ct::Mask ifOneSequence(Bytes secret) {
  for (std::size_t extra = 0; extra <= 4 && 2 + extra <= secret.size(); ++extra) {
    const std::size_t length = secret.size() - 2 - extra;
    const auto lengthBytes = (static_cast<std::size_t>(std::bit_width(length)) + 7) / 8;
    if (extra != (length < 0x80 ? 0 : lengthBytes)) continue;
    ByteArray<6> header{der::kSequence,
                        static_cast<std::uint8_t>(extra == 0 ? length : 0x80 + extra)};
    for (std::size_t i = 0; i < extra; ++i)
      header.at(1 + extra - i) = static_cast<std::uint8_t>(length >> (8 * i));
    return ct::Mask::ifEqual(secret.first(2 + extra), Bytes(header).first(2 + extra));
  }
  return ct::Mask::ifZero(1);  // No SEQUENCE has this size.
}

/// The length of the padding (RFC 8018, 6.1.1) if it is right and follows one SEQUENCE, and
/// otherwise zero. Every length is tried, so the time does not tell which of the two is wrong.
std::size_t paddingAfterSequence(Bytes padded) {
  ByteArray<1> found{};
  for (std::uint8_t length = 1; length <= kCbcBlockBytes; ++length) {
    aes::Block padding;
    padding.fill(length);
    const ct::Mask fits = ct::Mask::ifEqual(padded.last(length), Bytes(padding).first(length)) &
                          ifOneSequence(padded.first(padded.size() - length));
    fits.copyIfSet(found, padding);
  }
  return ct::declassified(found[0]);  // The verdict, and the length of a key's encoding.
}

class StoredPassword final : public Password {
 public:
  explicit StoredPassword(Bytes password) : password_(password.data(), password.size()) {}

  [[nodiscard]] SecByteBlock encrypt(Bytes privateKeyInfo, std::uint32_t iterations,
                                     const Fresh& fresh, Backend backend) const override {
    ct::declassify(fresh);  // The salt and the IV are stored.
    const std::size_t padding = kCbcBlockBytes - privateKeyInfo.size() % kCbcBlockBytes;
    SecByteBlock padded(privateKeyInfo.data(), privateKeyInfo.size());
    padded.Grow(padded.size() + padding);
    std::ranges::fill(bytesOf(padded).last(padding), static_cast<std::uint8_t>(padding));
    SecByteBlock ciphertext(padded.size());
    const EncryptedKey key{.salt = Bytes(fresh).first(fresh.size() - kCbcBlockBytes),
                           .iterations = iterations,
                           .prf = Prf::kSha256,
                           .keyBytes = aes::kAes256KeyBytes,
                           .iv = Bytes(fresh).last(kCbcBlockBytes),
                           .ciphertext = bytesOf(ciphertext)};
    operationsFor<aes::Modes>(backend).encryptCbc(bytesOf(ciphertext), bytesOf(padded),
                                                  bytesOf(cipherKey(key)), key.iv);
    ct::declassify(key.ciphertext);  // It is stored.
    return encodeEncryptedKey(key);
  }

  [[nodiscard]] std::optional<SecByteBlock> decrypt(const EncryptedKey& key,
                                                    Backend backend) const override {
    SecByteBlock padded(key.ciphertext.size());
    operationsFor<aes::Modes>(backend).decryptCbc(bytesOf(padded), key.ciphertext,
                                                  bytesOf(cipherKey(key)), key.iv);
    const std::size_t padding = paddingAfterSequence(bytesOf(padded));
    if (padding == 0) return std::nullopt;
    return SecByteBlock(padded.data(), padded.size() - padding);
  }

 private:
  [[nodiscard]] SecByteBlock cipherKey(const EncryptedKey& key) const {
    SecByteBlock derived(key.keyBytes);
    const auto index = static_cast<std::size_t>(key.prf) - static_cast<std::size_t>(Prf::kSha1);
    kDerivations.at(index)(bytesOf(derived), bytesOf(password_), key.salt, key.iterations);
    return derived;
  }

  SecByteBlock password_;
};

}  // namespace

std::shared_ptr<const Password> Password::from(Bytes password) {
  return std::make_shared<StoredPassword>(password);
}

}  // namespace pqcpp::keyfile
