// One use of a scheme, for the test programs that have no GoogleTest.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pqcpp/pqcpp.h"

namespace pqcpp::test {

/// Everything that a scheme makes from one generator.
struct RoundTrip {
  using Buffer = std::vector<std::uint8_t>;
  Buffer publicKey;
  Buffer privateKey;
  Buffer message;
  Buffer output;
  Buffer secret;
  Buffer rejectionSecret;
  bool worked = false;

  RoundTrip(const CryptoPP::PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng)
      : publicKey(scheme.PublicKeyLength()),
        privateKey(scheme.PrivateKeyLength()),
        output(scheme.CiphertextLength() + scheme.SignatureLength()),
        secret(scheme.SharedSecretLength()),
        rejectionSecret(secret) {
    if (scheme.Kind() == CryptoPP::PQC::SchemeKind::KEM) {
      Buffer received(secret.size());
      scheme.KemKeypair(publicKey, privateKey, rng);
      scheme.KemEnc(output, secret, publicKey, rng);
      scheme.KemDec(received, output, privateKey);
      worked = rejects(scheme, forged(rng)) && received == secret;
    } else {
      message.assign(rng.GenerateByte(), 0x5A);
      scheme.Keypair(publicKey, privateKey, rng);
      output.resize(scheme.Signature(output, message, privateKey, rng));
      worked = scheme.Verify(output, message, publicKey) &&
               !scheme.Verify(forged(rng), message, publicKey);
    }
  }

  bool operator==(const RoundTrip&) const = default;

 private:
  /// In the one way that the scheme has: by an error, or by another secret.
  bool rejects(const CryptoPP::PQC::Scheme& scheme, const Buffer& ciphertext) {
    const bool isExplicit = scheme.Has(CryptoPP::PQC::SchemeFeature::ExplicitRejection);
    try {
      scheme.KemDec(rejectionSecret, ciphertext, privateKey);
      return !isExplicit && rejectionSecret != secret;
    } catch (const CryptoPP::InvalidCiphertext&) {
      return isExplicit;
    } catch (const CryptoPP::CryptoMaterial::InvalidMaterial& error) {
      return error.GetWhat().find("elliptic-curve point") != std::string::npos;
    }
  }

  /// It flips a byte's lowest bit, which no ciphertext uses as padding.
  [[nodiscard]] Buffer forged(CryptoPP::RandomNumberGenerator& rng) const {
    Buffer changed = output;
    const std::size_t high = rng.GenerateByte();
    changed[(high << 8 | rng.GenerateByte()) % changed.size()] ^= 1;
    return changed;
  }
};

}  // namespace pqcpp::test
