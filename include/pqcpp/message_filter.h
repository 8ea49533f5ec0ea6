/// \file
/// \brief What the encrypting and decrypting filters have in common.
#pragma once

#include <cryptopp/filters.h>

#include <cstddef>
#include <exception>
#include <memory>

#include "pqcpp/export.h"

namespace pqcpp {  // Internal, and incomplete to users.
class Transform;
}

namespace CryptoPP::PQC::detail {

/// A filter that starts afresh after each MessageEnd(), and writes nothing before its first input.
/// Once it has thrown, it throws the same again until Initialize(), so a stream can never go on
/// past damage. It takes blocking input only, and cannot hard-flush within a message.
class PQCPP_API MessageFilter : public Filter {
 public:
  ~MessageFilter() override;

  std::size_t Put2(const byte* input, std::size_t length, int messageEnd, bool blocking) final;
  bool IsolatedFlush(bool hardFlush, bool blocking) final;
  void IsolatedInitialize(const NameValuePairs& parameters) final;

 protected:
  explicit MessageFilter(BufferedTransformation* attachment);

  void Write(const byte* output, std::size_t length);

 private:
  virtual std::unique_ptr<pqcpp::Transform> StartMessage() = 0;

  std::unique_ptr<pqcpp::Transform> m_message;
  std::exception_ptr m_failure;
};

}  // namespace CryptoPP::PQC::detail
