/// \file
/// \brief Where a key of HSS, XMSS or XMSS^MT lives, with the count of what it has signed.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <atomic>
#include <functional>
#include <string>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"

namespace CryptoPP::PQC {

/// \brief All that a store keeps. To sign from two copies of it gives the key away.
struct PQCPP_API SigningState {
  SecByteBlock publicKey;   ///< A SubjectPublicKeyInfo.
  std::string parameters;   ///< Such as "H10/W4".
  SecByteBlock privateKey;  ///< PKCS #8, encrypted if the key has a password.
  SecByteBlock trees;       ///< Public nodes under a MAC. If they are lost, a signer rebuilds them.
  word64 next = 0;          ///< The lowest index that is not spent. It only ever rises.
  word64 end = 0;           ///< The index after this store's last. It never changes.

  /// \brief The signatures that are left.
  [[nodiscard]] word64 Remaining() const { return end - next; }
  /// \brief Whether a signer needs a password.
  [[nodiscard]] bool IsEncrypted() const;

  /// \brief A PEM block with a version and a checksum: what a FileStore's file holds.
  [[nodiscard]] SecByteBlock Encode() const;
  /// \throw BERDecodeErr if the text has no such block, or several, or a damaged one
  [[nodiscard]] static SigningState Decode(ByteView text);
};

/// \brief The interface of a store. Derive from it to keep a key in a database or in hardware.
/// \details Any method reports a failure by throwing, and the signer then gives no signature.
class PQCPP_API StateStore {
 public:
  StateStore() = default;
  StateStore(const StateStore&) = delete;
  StateStore& operator=(const StateStore&) = delete;
  virtual ~StateStore();

  /// \brief Throws if Create() would. It comes before any work that would then be lost.
  virtual void CheckCreate() = 0;
  /// \brief Takes a first state. It must not replace another.
  virtual void Create(const SigningState& state) = 0;

  /// \brief The present state.
  [[nodiscard]] virtual SigningState Read() = 0;

  /// \brief Passes the present state to \p change, and stores the result.
  /// \details No other Update() of this state may run meanwhile, in any thread or process. It may
  ///  return only when the result would survive a loss of power. If \p change throws, nothing is
  ///  stored. After any other failure, the store holds the old state or the new.
  virtual void Update(const std::function<void(SigningState&)>& change) = 0;
};

/// \brief A state in a file, which is locked, replaced in one step and synchronised with the disk.
/// \details A ledger in a second place also records how far each key has come, so that an old copy
///  of the file is moved forward. docs/stateful.md says what that cannot catch. Failures are an
///  Exception of type IO_ERROR, or BERDecodeErr for a damaged file.
class PQCPP_API FileStore final : public StateStore {
 public:
  /// \param ledgerFolder by default, "pqcpp" in $XDG_STATE_HOME, or else in ~/.local/state (on
  ///  Windows, %LOCALAPPDATA%). All that sign with copies of one key must use the same.
  explicit FileStore(const std::string& path, const std::string& ledgerFolder = {});

  /// \brief Lets Create() replace an existing file, whatever it holds.
  void AllowReplacing() { m_mayReplace = true; }

  /// \brief The indices that Update() has passed over, because the file was behind the ledger.
  [[nodiscard]] word64 SkippedIndices() const { return m_skipped; }

  void CheckCreate() override;
  void Create(const SigningState& state) override;
  [[nodiscard]] SigningState Read() override;
  void Update(const std::function<void(SigningState&)>& change) override;

 private:
  std::string m_path;
  std::string m_ledgerFolder;  ///< Empty if the environment names none.
  bool m_mayReplace = false;
  std::atomic<word64> m_skipped{0};
};

}  // namespace CryptoPP::PQC
