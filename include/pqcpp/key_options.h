/// \file
/// \brief How key files are read and written.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <memory>
#include <optional>
#include <string>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"

namespace pqcpp {  // Internal, and incomplete to users.
struct Access;
namespace keyfile {
class Password;
}
}  // namespace pqcpp

namespace CryptoPP::PQC {

/// \brief A private key is encrypted, and the password is missing or wrong.
class PQCPP_API PasswordError : public Exception {
 public:
  explicit PasswordError(const std::string& message);  ///< With that message for what().
  ~PasswordError() override;
  PasswordError(const PasswordError&) = default;             ///< Copies.
  PasswordError& operator=(const PasswordError&) = default;  ///< Copies.
};

/// \brief Options for reading a key file. Each method returns a changed copy.
class PQCPP_API LoadOptions {
 public:
  /// \brief The default of MaxIterations().
  static constexpr word32 DEFAULT_MAX_ITERATIONS = 10'000'000;

  LoadOptions() = default;
  /// \brief Copies. No moves: a moved-from object keeps its options.
  LoadOptions(const LoadOptions&) = default;
  LoadOptions& operator=(const LoadOptions&) = default;  ///< Copies.

  /// \brief For an encrypted private key. A file that is not encrypted loads all the same.
  [[nodiscard]] LoadOptions Password(ByteView password) const;
  /// \brief The same for a literal or a C string, without its terminator.
  template <class TEXT, detail::IfCString<TEXT> = 0>
  [[nodiscard]] LoadOptions Password(TEXT&& text) const {
    return Password(detail::textOf(text));
  }

  /// \brief The most PBKDF2 iterations that a file may demand.
  [[nodiscard]] LoadOptions MaxIterations(word32 iterations) const;

  /// \brief Lets the file name a scheme whose status is Broken.
  [[nodiscard]] LoadOptions AllowBroken(bool allow = true) const;

 private:
  friend struct pqcpp::Access;

  std::shared_ptr<const pqcpp::keyfile::Password> m_password;
  word32 m_maxIterations = DEFAULT_MAX_ITERATIONS;
  bool m_allowBroken = false;
};

/// \brief What a private key file holds (RFC 9935, RFC 9881).
enum class PrivateKeyForm {
  Seed,      ///< What the key pair is derived from.
  Expanded,  ///< The specification's private key.
  Both,      ///< The two, which must agree.
};

/// \brief Options for writing a private key. Each method returns a changed copy.
class PQCPP_API SaveOptions {
 public:
  /// \brief The PBKDF2 iterations of Password(), by default.
  static constexpr word32 DEFAULT_ITERATIONS = 600'000;

  SaveOptions() = default;
  /// \brief Copies. No moves: a moved-from object keeps its options.
  SaveOptions(const SaveOptions&) = default;
  SaveOptions& operator=(const SaveOptions&) = default;  ///< Copies.

  /// \details Writing throws InvalidArgument if the key has no seed or its scheme no such form.
  [[nodiscard]] SaveOptions Form(PrivateKeyForm form) const;

  /// \brief Encrypts the key with PBES2: PBKDF2 with HMAC-SHA-256, and AES-256-CBC.
  /// \throw InvalidArgument if the password is empty, or the iterations are zero or more than
  ///  LoadOptions::DEFAULT_MAX_ITERATIONS
  [[nodiscard]] SaveOptions Password(ByteView password,
                                     word32 iterations = DEFAULT_ITERATIONS) const;
  /// \brief The same for a literal or a C string, without its terminator.
  template <class TEXT, detail::IfCString<TEXT> = 0>
  [[nodiscard]] SaveOptions Password(TEXT&& text, word32 iterations = DEFAULT_ITERATIONS) const {
    return Password(detail::textOf(text), iterations);
  }

 private:
  friend struct pqcpp::Access;

  std::optional<PrivateKeyForm> m_form;
  std::shared_ptr<const pqcpp::keyfile::Password> m_password;
  word32 m_iterations = DEFAULT_ITERATIONS;
};

}  // namespace CryptoPP::PQC
