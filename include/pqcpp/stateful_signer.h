/// \file
/// \brief Signing with HSS, XMSS and XMSS^MT, whose every signature spends an index.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/key_options.h"
#include "pqcpp/signature.h"
#include "pqcpp/state_store.h"

namespace pqcpp::state {  // Internal, and incomplete to users.
class OpenKey;
}

namespace CryptoPP::PQC {

/// \brief The store has no index left. The public key stays good for what was signed.
class PQCPP_API KeyExhausted : public Exception {
 public:
  explicit KeyExhausted(const std::string& message);  ///< With that message for what().
  ~KeyExhausted() override;
  KeyExhausted(const KeyExhausted&) = default;             ///< Copies.
  KeyExhausted& operator=(const KeyExhausted&) = default;  ///< Copies.
};

/// \brief Options for a stateful signer. Each method returns a changed copy.
class PQCPP_API StatefulOptions {
 public:
  /// \brief Is told how many one-time keys are computed. To throw from it gives the work up.
  using ProgressFunction = std::function<void(word64 done, word64 total)>;

  StatefulOptions() = default;
  /// \brief Copies. No moves, as for the other options.
  StatefulOptions(const StatefulOptions&) = default;
  StatefulOptions& operator=(const StatefulOptions&) = default;  ///< Copies.

  /// \brief Opens an encrypted key, or encrypts a new one as SaveOptions::Password() does.
  template <class TEXT>
  [[nodiscard]] StatefulOptions Password(
      TEXT&& password, word32 iterations = SaveOptions::DEFAULT_ITERATIONS) const {
    StatefulOptions changed = *this;
    changed.m_save = m_save.Password(password, iterations);
    changed.m_load = m_load.Password(password);
    return changed;
  }

  /// \brief Spends this many indices with each write to the store; by default one. Those that are
  ///  unused when the signer ends are wasted.
  /// \throw InvalidArgument if it is zero
  [[nodiscard]] StatefulOptions Batch(word64 indices) const;

  /// \brief The most threads that build a tree. Zero, the default, is one for each core.
  [[nodiscard]] StatefulOptions Threads(unsigned int threads) const;

  /// \details It is called on the caller's thread, and must not use the signer.
  [[nodiscard]] StatefulOptions Progress(ProgressFunction progress) const;

 private:
  friend class pqcpp::state::OpenKey;

  LoadOptions m_load;
  SaveOptions m_save;
  word64 m_batch = 1;
  unsigned int m_threads = 0;
  ProgressFunction m_progress;
};

/// \brief The interface of every stateful signer. It works in SignerFilter.
/// \details A message's index is spent in the store before its first byte is hashed. Signing throws
///  KeyExhausted, what the store throws, or an Exception in a child of fork(). It draws nothing
///  from a generator. Several threads may share one signer.
class PQCPP_API StatefulSignerBase : public SignatureOperation<PK_Signer> {
 public:
  StatefulSignerBase(const StatefulSignerBase&) = delete;
  StatefulSignerBase& operator=(const StatefulSignerBase&) = delete;
  ~StatefulSignerBase() override;

  using PK_Signer::Sign;
  /// \brief Returns the signature of \p message.
  [[nodiscard]] SecByteBlock Sign(RandomNumberGenerator& rng, ByteView message) const;

  /// \brief Signs the rest of a stream, in constant memory.
  /// \throw Exception of type IO_ERROR if the stream is not good() or cannot be read to its end
  [[nodiscard]] SecByteBlock SignStream(RandomNumberGenerator& rng, std::istream& stream) const;

  /// \brief The key that verifies its signatures.
  [[nodiscard]] virtual const VerifyingKey& GetPublicKey() const = 0;

  /// \brief The key's parameters, such as "H10/W4".
  [[nodiscard]] std::string Parameters() const;

  /// \brief The signatures that are left in the store, and in this signer's batch.
  [[nodiscard]] word64 Remaining() const;

  /// \brief Moves the store's next \p count indices into a new store, with the same key and
  ///  password. This is the safe way to back a key up, or to share it.
  /// \throw InvalidArgument unless both are left with an index
  void Split(StateStore& part, word64 count);

  /// \brief Stores the key under the password of \p options, or under none.
  void ChangePassword(const SaveOptions& options, RandomNumberGenerator& rng = SystemRNG());

  /// \throw NotImplemented always: a copy of the key would sign at the same indices
  PrivateKey& AccessPrivateKey() final;

  /// \brief The scheme's name.
  [[nodiscard]] std::string AlgorithmName() const final { return GetPublicKey().AlgorithmName(); }
  /// \brief The back end, such as "avx2".
  [[nodiscard]] std::string AlgorithmProvider() const final {
    return GetPublicKey().GetScheme().Backend();
  }
  /// \brief That of every signature of this key.
  [[nodiscard]] std::size_t SignatureLength() const final;
  /// \brief True: one message signed twice has two signatures.
  [[nodiscard]] bool IsProbabilistic() const final { return true; }
  /// \brief Writes the signature, and returns its length.
  std::size_t SignMessage(RandomNumberGenerator& rng, const byte* message, std::size_t length,
                          byte* signature) const final;
  /// \brief For a message that comes in parts.
  PK_MessageAccumulator* NewSignatureAccumulator(RandomNumberGenerator& rng) const final;
  /// \brief Throws NotImplemented unless the message is empty.
  void InputRecoverableMessage(PK_MessageAccumulator& accumulator, const byte* message,
                               std::size_t length) const final;
  /// \brief Signs what the accumulator was given, and returns the length.
  std::size_t SignAndRestart(RandomNumberGenerator& rng, PK_MessageAccumulator& accumulator,
                             byte* signature, bool restart = true) const final;

 protected:
  StatefulSignerBase();

  /// \name These fill \p publicKey, whose type decides which schemes are taken.
  /// \{

  /// \brief Opens the store's key.
  void Open(VerifyingKey& publicKey, std::shared_ptr<StateStore> store,
            const StatefulOptions& options);
  /// \brief Generates a key into the store.
  void Generate(VerifyingKey& publicKey, std::shared_ptr<StateStore> store,
                RandomNumberGenerator& rng, const Scheme& scheme, std::string_view parameters,
                const StatefulOptions& options);
  /// \}

 private:
  std::shared_ptr<pqcpp::state::OpenKey> m_key;
};

/// \brief A stateful signer whose public key is a PUBLIC_KEY.
template <class PUBLIC_KEY>
class BasicStatefulSigner final : public StatefulSignerBase {
 public:
  /// \brief With the key that \p store holds.
  /// \throw PasswordError, BERDecodeErr, CryptoMaterial::InvalidMaterial, or what the store throws
  explicit BasicStatefulSigner(std::shared_ptr<StateStore> store,
                               const StatefulOptions& options = {}) {
    Open(m_publicKey, std::move(store), options);
  }
  /// \brief Generates a key into an empty store.
  /// \throw InvalidArgument if the scheme keeps no state, or has no such parameters
  BasicStatefulSigner(std::shared_ptr<StateStore> store, RandomNumberGenerator& rng,
                      const Scheme& scheme, std::string_view parameters,
                      const StatefulOptions& options = {}) {
    Generate(m_publicKey, std::move(store), rng, scheme, parameters, options);
  }
  /// \brief The same, for typed signers only.
  BasicStatefulSigner(std::shared_ptr<StateStore> store, RandomNumberGenerator& rng,
                      std::string_view parameters, const StatefulOptions& options = {}) {
    Generate(m_publicKey, std::move(store), rng, m_publicKey.GetScheme(), parameters, options);
  }

  /// \brief The key that verifies its signatures.
  [[nodiscard]] const PUBLIC_KEY& GetPublicKey() const override { return m_publicKey; }

 private:
  PUBLIC_KEY m_publicKey;
};

/// \brief A PK_Signer with a key of any stateful scheme.
using StatefulSigner = BasicStatefulSigner<VerifyingKey>;

}  // namespace CryptoPP::PQC
