#include "pqcpp/key_options.h"

#include <memory>
#include <string>

namespace CryptoPP::PQC {

PasswordError::PasswordError(const std::string& message) : Exception(INVALID_ARGUMENT, message) {}
PasswordError::~PasswordError() = default;

LoadOptions LoadOptions::Password(ByteView password) const {
  LoadOptions changed = *this;
  changed.m_password = std::make_shared<SecByteBlock>(password.data(), password.size());
  return changed;
}

LoadOptions LoadOptions::MaxIterations(word32 iterations) const {
  LoadOptions changed = *this;
  changed.m_maxIterations = iterations;
  return changed;
}

LoadOptions LoadOptions::AllowBroken(bool allow) const {
  LoadOptions changed = *this;
  changed.m_allowBroken = allow;
  return changed;
}

SaveOptions SaveOptions::Form(PrivateKeyForm form) const {
  SaveOptions changed = *this;
  changed.m_form = form;
  return changed;
}

SaveOptions SaveOptions::Password(ByteView password, word32 iterations) const {
  if (password.size() == 0) throw InvalidArgument("pqcpp: the password is empty");
  if (iterations == 0 || iterations > LoadOptions::DEFAULT_MAX_ITERATIONS) {
    throw InvalidArgument("pqcpp: the iterations must number from 1 to " +
                          std::to_string(LoadOptions::DEFAULT_MAX_ITERATIONS) + ", but are " +
                          std::to_string(iterations));
  }
  SaveOptions changed = *this;
  changed.m_password = std::make_shared<SecByteBlock>(password.data(), password.size());
  changed.m_iterations = iterations;
  return changed;
}

}  // namespace CryptoPP::PQC
