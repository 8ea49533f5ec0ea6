// The checks of a caller's arguments, and the words of their errors.
#pragma once

#include <cryptopp/asn.h>
#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "common/base/bytes.h"
#include "core/algorithm.h"
#include "core/operation.h"
#include "core/scheme_info.h"
#include "encoding/buffer.h"

namespace pqcpp {

/// "ML-KEM-768: " followed by `problem`.
std::string describe(const SchemeInfo& info, std::string_view problem);

/// "a KEM" or "a signature scheme".
const char* describe(Kind kind);

CryptoPP::OID toCryptopp(const Oid& oid);

struct Argument {
  const char* role;
  Bytes buffer;
  std::size_t length;
};

/// These throw InvalidArgument. An output may not overlap any other buffer.
void requireKind(const SchemeInfo& info, Kind kind);
void requireBuffers(const SchemeInfo& info, std::initializer_list<Argument> outputs,
                    std::initializer_list<Argument> inputs);

/// Why a scheme with state has no ordinary private key.
inline constexpr const char* kNeedsState =
    "each signature spends an index, so only a StatefulSigner makes and uses its private keys";

/// Throws InvalidArgument with that reason.
void requireStateless(const SchemeInfo& info);

/// The key of a scheme with state may have any length: its core checks that against its parameters.
inline Argument publicKeyArgument(const Algorithm& algorithm, Bytes key) {
  return {"public key", key,
          algorithm.info().features.isStateful ? key.size() : algorithm.publicKeyLength(key)};
}

/// A sound key of a scheme that its taker does not take. A bundle can go on to its next one.
class OtherScheme : public CryptoPP::CryptoMaterial::InvalidMaterial {
 public:
  OtherScheme(const SchemeInfo& wanted, std::string_view found);
  OtherScheme(Kind wanted, const SchemeInfo& found);
};

}  // namespace pqcpp
