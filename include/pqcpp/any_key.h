/// \file
/// \brief Loading a key file without knowing what it holds.
#pragma once

#include <variant>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/kem.h"
#include "pqcpp/key_options.h"
#include "pqcpp/signature.h"

namespace CryptoPP::PQC {

/// \brief A key of either half and either kind.
using AnyKey = std::variant<EncapsulationKey, DecapsulationKey, VerifyingKey, SigningKey>;

/// \brief A key file names a broken scheme, and LoadOptions::AllowBroken() was not given.
class PQCPP_API BrokenSchemeError : public CryptoMaterial::InvalidMaterial {
 public:
  explicit BrokenSchemeError(const Scheme& scheme);
  ~BrokenSchemeError() override;
  BrokenSchemeError(const BrokenSchemeError&) = default;
  BrokenSchemeError& operator=(const BrokenSchemeError&) = default;

  [[nodiscard]] Scheme GetScheme() const { return m_scheme; }

 private:
  Scheme m_scheme;
};

/// \brief Reads a whole key file, DER or PEM, public or private, and takes the scheme from its OID.
/// \details Of several PEM blocks, it takes the first post-quantum private key, or else the
///  first such public one, or else that of a certificate, which is not verified.
/// \throw BERDecodeErr, CryptoMaterial::InvalidMaterial or PasswordError, naming the cause
[[nodiscard]] PQCPP_API AnyKey LoadKey(ByteView file, const LoadOptions& options = {});

}  // namespace CryptoPP::PQC
