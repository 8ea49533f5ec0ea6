/// \file
/// \brief Key encapsulation: the run-time classes, and the template behind every typed KEM.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/keys.h"
#include "pqcpp/rng.h"
#include "pqcpp/scheme.h"

namespace CryptoPP::PQC {

/// \brief The public key of any KEM.
using EncapsulationKey = RuntimePublicKey<SchemeKind::KEM>;
/// \brief The private key of any KEM.
using DecapsulationKey = RuntimePrivateKey<SchemeKind::KEM>;

/// \brief What an encapsulator makes.
struct Encapsulation {
  SecByteBlock ciphertext;    ///< To send to the key's owner.
  SecByteBlock sharedSecret;  ///< To keep.
};

/// \brief The interface of every encapsulator, typed or not.
class PQCPP_API EncapsulatorBase : public PublicKeyAlgorithm {
 public:
  /// \brief Makes a new shared secret, and the ciphertext that carries it.
  [[nodiscard]] Encapsulation Encapsulate(RandomNumberGenerator& rng) const;
  /// \brief The same into your buffers, which follow the rules of Scheme::KemEnc().
  void Encapsulate(RandomNumberGenerator& rng, MutableByteView ciphertext,
                   MutableByteView sharedSecret) const;

  virtual EncapsulationKey& AccessKey() = 0;  ///< The key, to load or to generate.
  [[nodiscard]] virtual const EncapsulationKey& GetKey() const = 0;  ///< The key.
  /// \brief AccessKey(), as Crypto++'s type.
  PublicKey& AccessPublicKey() final { return AccessKey(); }
};

/// \brief The interface of every decapsulator, typed or not.
class PQCPP_API DecapsulatorBase : public PrivateKeyAlgorithm {
 public:
  /// \brief Recovers the shared secret. With most schemes a forged ciphertext gives an unrelated
  ///  one, and no error.
  /// \throw InvalidArgument if the ciphertext has the wrong length
  /// \throw InvalidCiphertext if it is forged or for another key, and the scheme has
  ///  SchemeFeature::ExplicitRejection
  [[nodiscard]] SecByteBlock Decapsulate(ByteView ciphertext) const;
  /// \brief The same into your buffers, which follow the rules of Scheme::KemDec().
  void Decapsulate(ByteView ciphertext, MutableByteView sharedSecret) const;

  virtual DecapsulationKey& AccessKey() = 0;  ///< The key, to load or to generate.
  [[nodiscard]] virtual const DecapsulationKey& GetKey() const = 0;  ///< The key.
  /// \brief AccessKey(), as Crypto++'s type.
  PrivateKey& AccessPrivateKey() final { return AccessKey(); }
};

/// \brief An encapsulator with its own copy of a KEY.
template <class KEY>
class BasicEncapsulator : public KeyedOperation<EncapsulatorBase, KEY> {
  using Keyed = KeyedOperation<EncapsulatorBase, KEY>;

 public:
  using Keyed::Keyed;
  /// \brief With an empty key, to be filled through AccessKey().
  BasicEncapsulator() = default;
  /// \brief With the public half of \p key.
  explicit BasicEncapsulator(const DecapsulationKey& key) : Keyed(KEY(key)) {}
  /// \brief With the public half of the decapsulator's key.
  explicit BasicEncapsulator(const DecapsulatorBase& decapsulator)
      : BasicEncapsulator(decapsulator.GetKey()) {}
};

/// \brief A decapsulator with its own copy of a KEY.
template <class KEY>
class BasicDecapsulator : public KeyedOperation<DecapsulatorBase, KEY> {
  using Keyed = KeyedOperation<DecapsulatorBase, KEY>;

 public:
  using Keyed::Keyed;
  /// \brief With an empty key, to be filled through AccessKey().
  BasicDecapsulator() = default;
  /// \brief Generates a key. For typed decapsulators only.
  explicit BasicDecapsulator(RandomNumberGenerator& rng) : Keyed(KEY(rng)) {}
  /// \brief Generates a key. For run-time decapsulators only.
  BasicDecapsulator(RandomNumberGenerator& rng, const Scheme& scheme) : Keyed(KEY(rng, scheme)) {}
};

/// \brief Encapsulates to a public key of any KEM.
using Encapsulator = BasicEncapsulator<EncapsulationKey>;
/// \brief Decapsulates with a private key of any KEM.
using Decapsulator = BasicDecapsulator<DecapsulationKey>;

/// \brief The types and byte calls of one KEM.
/// \tparam INFO has StaticAlgorithmName(), StaticTable() and the constants PUBLICKEYBYTES,
///  SECRETKEYBYTES, CIPHERTEXTBYTES, SHAREDSECRETBYTES and SEEDBYTES
template <class INFO>
struct TypedKEM : INFO {
  /// \brief A public key of this scheme alone.
  using PublicKey = TypedPublicKey<INFO, SchemeKind::KEM>;
  /// \brief A private key of this scheme alone.
  using PrivateKey = TypedPrivateKey<INFO, SchemeKind::KEM>;
  /// \brief Makes shared secrets for a public key.
  using Encapsulator = BasicEncapsulator<PublicKey>;
  /// \brief Recovers them with the private key.
  using Decapsulator = BasicDecapsulator<PrivateKey>;

  /// \brief This scheme as a run-time value.
  static Scheme GetScheme() { return detail::SchemeOf<INFO>(); }

  /// \sa Scheme::KemKeypair()
  static void KemKeypair(MutableByteView publicKey, MutableByteView privateKey,
                         RandomNumberGenerator& rng = SystemRNG()) {
    GetScheme().KemKeypair(publicKey, privateKey, rng);
  }
  /// \sa Scheme::KemEnc()
  static void KemEnc(MutableByteView ciphertext, MutableByteView sharedSecret, ByteView publicKey,
                     RandomNumberGenerator& rng = SystemRNG()) {
    GetScheme().KemEnc(ciphertext, sharedSecret, publicKey, rng);
  }
  /// \sa Scheme::KemDec()
  static void KemDec(MutableByteView sharedSecret, ByteView ciphertext, ByteView privateKey,
                     RandomNumberGenerator& rng = SystemRNG()) {
    GetScheme().KemDec(sharedSecret, ciphertext, privateKey, rng);
  }
};

}  // namespace CryptoPP::PQC
