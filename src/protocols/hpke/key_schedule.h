// HPKE's key schedule and encryption context (RFC 9180, sections 5.1 to 5.3).
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "api/fork_guard.h"
#include "common/base/bytes.h"
#include "pqcpp/hpke.h"
#include "protocols/hpke/aead.h"
#include "protocols/hpke/labeled_kdf.h"
#include "protocols/hpke/primitives.h"

namespace pqcpp::hpke {

using CryptoPP::PQC::HPKE::PreSharedKey;
using CryptoPP::PQC::HPKE::Suite;

/// A view of both.
Agreed agreedOn(Bytes info, const std::optional<PreSharedKey>& psk);

/// "HPKE(X-Wing, HKDF-SHA256, ChaCha20Poly1305)". Throws InvalidArgument if HPKE has no such suite.
std::string nameOf(const Scheme& scheme, Suite suite);

/// Throws InvalidArgument if a message is too long for the cipher, where there is one.
void requireFits(AEAD aead, std::uint64_t messageBytes);

/// The seed that DeriveKeyPair gives (draft-ietf-hpke-pq, sections 3 and 4).
SecByteBlock deriveSeed(const Scheme& scheme, Bytes ikm);

class KeySchedule {
 public:
  /// SetupBaseS or SetupPSKS, which also writes `enc`.
  static std::unique_ptr<KeySchedule> forSender(MutableBytes enc,
                                                CryptoPP::RandomNumberGenerator& rng,
                                                const CryptoPP::PQC::EncapsulationKey& key,
                                                Suite suite, const Agreed& agreed);
  /// SetupBaseR or SetupPSKR. Throws InvalidCiphertext if `enc` is malformed.
  static std::unique_ptr<KeySchedule> forReceiver(Bytes enc,
                                                  const CryptoPP::PQC::DecapsulationKey& key,
                                                  Suite suite, const Agreed& agreed);

  KeySchedule(const Scheme& scheme, Suite suite, Bytes sharedSecret, const Agreed& agreed);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] AEAD aeadId() const { return aeadId_; }

  /// Throws in a child of fork(), which may open and export, but not seal.
  void requireMaySeal() const { origin_.requireSameProcess(name_); }

  /// Starts the next message, and returns the cipher that takes its pieces.
  Aead& startSealing(Bytes associatedData);

  /// These have the contracts of Aead's. A message that fails does not count.
  void seal(MutableBytes sealed, Bytes associatedData, Bytes message);
  [[nodiscard]] bool open(MutableBytes message, Bytes associatedData, Bytes sealed);

  [[nodiscard]] std::uint64_t messagesDone() const { return sequence_; }

  [[nodiscard]] SecByteBlock exportSecret(Bytes exporterContext, std::size_t length) const;

 private:
  [[nodiscard]] Aead& aead() const;
  [[nodiscard]] SecByteBlock computeNonce() const;

  std::string name_;
  LabeledKdf kdf_;
  AEAD aeadId_;
  std::unique_ptr<Aead> aead_;  ///< Null in an export-only suite.
  SecByteBlock baseNonce_;
  SecByteBlock exporterSecret_;
  std::uint64_t sequence_ = 0;
  ForkGuard origin_;
};

}  // namespace pqcpp::hpke
