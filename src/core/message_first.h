// A scheme whose signed message is the message, and then a signature of fixed length.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "core/signature_scheme.h"

namespace pqcpp {

class MessageFirstScheme : public SignatureScheme {
 public:
  [[nodiscard]] std::size_t attach(MutableBytes out, Bytes signature, Bytes message) const final {
    append(append(out, message), signature);
    return message.size() + signature.size();
  }

  [[nodiscard]] Detached detach(MutableBytes room, Bytes in) const final {
    if (in.size() < room.size()) return {};
    return {in.last(room.size()), in.first(in.size() - room.size())};
  }

 protected:
  using SignatureScheme::SignatureScheme;
  ~MessageFirstScheme() = default;
};

}  // namespace pqcpp
