#include "protocols/hpke/primitives.h"

#include <cryptopp/hmac.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>
#include <string>

#include "api/access.h"
#include "common/aes/modes.h"
#include "common/base/wipe.h"
#include "common/chacha/aead.h"

namespace pqcpp::hpke {
namespace {

using Mac = std::unique_ptr<CryptoPP::MessageAuthenticationCode>;

[[noreturn]] void failUnknown(const char* what, unsigned identifier) {
  throw CryptoPP::InvalidArgument(std::string("HPKE: there is no ") + what +
                                  " with the identifier " + std::to_string(identifier));
}

template <class Hash>
Mac newHmacWith(Bytes key) {
  return std::make_unique<CryptoPP::HMAC<Hash>>(key.data(), key.size());
}

struct KdfEntry {
  KDF id;
  std::string_view name;
  std::size_t hashBytes;
  Mac (*newHmac)(Bytes key);  ///< Of HKDF.
  std::optional<keccak::Xof> xof{};
};

/// RFC 9180, section 7.2, and draft-ietf-hpke-pq, section 5.
const KdfEntry& entryOf(KDF kdf) {
  using keccak::Xof;
  static constexpr std::array<KdfEntry, 7> kKdfs{
      {{KDF::HKDF_SHA256, "HKDF-SHA256", 32, newHmacWith<CryptoPP::SHA256>},
       {KDF::HKDF_SHA384, "HKDF-SHA384", 48, newHmacWith<CryptoPP::SHA384>},
       {KDF::HKDF_SHA512, "HKDF-SHA512", 64, newHmacWith<CryptoPP::SHA512>},
       {KDF::SHAKE128, "SHAKE128", 32, nullptr, Xof::kShake128},
       {KDF::SHAKE256, "SHAKE256", 64, nullptr, Xof::kShake256},
       {KDF::TurboSHAKE128, "TurboSHAKE128", 32, nullptr, Xof::kTurboShake128},
       {KDF::TurboSHAKE256, "TurboSHAKE256", 64, nullptr, Xof::kTurboShake256}}};
  const auto found = std::ranges::find(kKdfs, kdf, &KdfEntry::id);
  if (found == kKdfs.end()) failUnknown("KDF", static_cast<unsigned>(kdf));
  return *found;
}

struct AeadEntry {
  AEAD id;
  std::string_view name;
  std::size_t keyBytes;
  std::uint64_t maxMessageBytes;
};

// What a counter of 32 bits leaves: SP 800-38D, section 5.2.1.1, and RFC 8439, section 2.8.
constexpr std::uint64_t kGcmLimit = ((std::uint64_t{1} << 32) - 2) * 16;
constexpr std::uint64_t kChaChaLimit = ((std::uint64_t{1} << 32) - 1) * 64;

/// Section 7.3.
const AeadEntry& entryOf(AEAD aead) {
  static constexpr std::array<AeadEntry, 4> kAeads{
      {{AEAD::AES128_GCM, "AES-128-GCM", 16, kGcmLimit},
       {AEAD::AES256_GCM, "AES-256-GCM", 32, kGcmLimit},
       {AEAD::ChaCha20_Poly1305, "ChaCha20Poly1305", 32, kChaChaLimit},
       {AEAD::ExportOnly, "Export-only", 0, 0}}};
  const auto found = std::ranges::find(kAeads, aead, &AeadEntry::id);
  if (found == kAeads.end()) failUnknown("AEAD", static_cast<unsigned>(aead));
  return *found;
}

void update(CryptoPP::HashTransformation& mac, std::initializer_list<Bytes> parts) {
  for (const Bytes part : parts) {
    if (!part.empty()) mac.Update(part.data(), part.size());
  }
}

class AesGcm final : public Aead {
 public:
  AesGcm(Bytes key, Backend backend) : modes_(operationsFor<aes::Modes>(backend)) {
    modes_.setGcmKey(gcm_, key, cpuAes(), cpuCarryless());
  }

  void start(Bytes nonce, Bytes associatedData) override {
    modes_.startGcm(gcm_, nonce, associatedData);
  }
  void encrypt(MutableBytes out, Bytes piece) override { modes_.encryptGcm(gcm_, out, piece); }
  void finish(MutableBytes tag) override { modes_.finishGcm(gcm_, tag); }

  void seal(MutableBytes sealed, Bytes nonce, Bytes associatedData, Bytes message) override {
    modes_.sealGcm(gcm_, sealed, nonce, associatedData, message);
  }

  bool open(MutableBytes message, Bytes nonce, Bytes associatedData, Bytes sealed) override {
    return modes_.openGcm(gcm_, message, nonce, associatedData, sealed);
  }

 private:
  const aes::Modes& modes_;
  Wiped<aes::Gcm> gcm_;
};

class ChaCha20Poly1305 final : public Aead {
 public:
  ChaCha20Poly1305(Bytes key, Backend backend)
      : operations_(operationsFor<chacha::AeadOperations>(backend)) {
    append(state_.key, key);
  }

  void start(Bytes nonce, Bytes associatedData) override {
    operations_.start(state_, nonce, associatedData);
  }
  void encrypt(MutableBytes out, Bytes piece) override { operations_.encrypt(state_, out, piece); }
  void finish(MutableBytes tag) override { operations_.finish(state_, tag); }

  bool open(MutableBytes message, Bytes nonce, Bytes associatedData, Bytes sealed) override {
    return operations_.open(state_, message, nonce, associatedData, sealed);
  }

 private:
  const chacha::AeadOperations& operations_;
  Wiped<chacha::AeadState> state_;
};

}  // namespace

std::string_view nameOf(KDF kdf) { return entryOf(kdf).name; }
std::string_view nameOf(AEAD aead) { return entryOf(aead).name; }
std::size_t keyBytes(AEAD aead) { return entryOf(aead).keyBytes; }
std::uint64_t maxMessageBytes(AEAD aead) { return entryOf(aead).maxMessageBytes; }
std::size_t hashBytes(KDF kdf) { return entryOf(kdf).hashBytes; }
std::optional<keccak::Xof> xofOf(KDF kdf) { return entryOf(kdf).xof; }

void requireWithin(KDF kdf, std::size_t length, std::size_t most) {
  if (length <= most) return;
  throw CryptoPP::InvalidArgument("HPKE: " + std::string(nameOf(kdf)) + " gives at most " +
                                  std::to_string(most) + " bytes, not " + std::to_string(length));
}

SecByteBlock Hkdf::hmac(Bytes key, std::initializer_list<Bytes> message) const {
  const Mac mac = entryOf(kdf_).newHmac(key);
  update(*mac, message);
  SecByteBlock result(hashBytes(kdf_));
  mac->Final(result.data());
  return result;
}

SecByteBlock Hkdf::extract(Bytes salt, std::initializer_list<Bytes> ikm) const {
  constexpr ByteArray<64> kZeros{};
  return hmac(salt.empty() ? Bytes(kZeros).first(hashBytes(kdf_)) : salt, ikm);
}

SecByteBlock Hkdf::expand(Bytes prk, std::initializer_list<Bytes> info, std::size_t length) const {
  requireWithin(kdf_, length, 255 * hashBytes(kdf_));
  const Mac mac = entryOf(kdf_).newHmac(prk);
  SecByteBlock okm(length);
  MutableBytes rest = bytesOf(okm);
  Bytes previous;
  for (std::uint8_t i = 1; !rest.empty(); ++i) {  // T(i) = HMAC(prk, T(i - 1) || info || i)
    update(*mac, {previous});
    update(*mac, info);
    mac->Update(&i, 1);
    const MutableBytes block = take(rest, std::min(rest.size(), hashBytes(kdf_)));
    mac->TruncatedFinal(block.data(), block.size());
    previous = block;
  }
  return okm;
}

std::unique_ptr<Aead> newAead(AEAD aead, Bytes key, const Scheme& scheme) {
  const Backend backend = Access::algorithm(scheme).backend();
  if (aead != AEAD::ChaCha20_Poly1305) return std::make_unique<AesGcm>(key, backend);
  return std::make_unique<ChaCha20Poly1305>(key, backend);
}

}  // namespace pqcpp::hpke
