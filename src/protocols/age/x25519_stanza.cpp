// The X25519 stanza, which is read and never written. Its argument is the sender's ephemeral share.
#include "api/access.h"
#include "common/curves/exchange.h"
#include "common/curves/small_order.h"
#include "core/algorithm.h"
#include "protocols/age/failure.h"
#include "protocols/age/stanzas.h"

namespace pqcpp::age {
namespace {

constexpr std::string_view kX25519Info = "age-encryption.org/v1/X25519";

SecByteBlock wrapKeyOf(const Age::X25519Identity& identity, Bytes share) {
  const Backend backend = Access::algorithm(CryptoPP::PQC::XWing::GetScheme()).backend();
  ByteArray<2 * x25519::kBytes> salt;  // The share, and then the recipient.
  const MutableBytes recipient = append(salt, share);
  SecByteBlock secret(x25519::kBytes);
  operationsFor<x25519::Exchange>(backend).agree(recipient, bytesOf(secret),
                                                 bytesOf(identity.GetScalar()), share);
  return deriveKey(bytesOf(secret), salt, kX25519Info);
}

}  // namespace

std::optional<SecByteBlock> unwrap(const std::vector<Stanza>& stanzas,
                                   const std::vector<Age::X25519Identity>& identities) {
  for (const Age::X25519Identity& identity : identities) {
    for (const Stanza& stanza : stanzas) {
      if (stanza.type != kX25519Type) continue;
      const auto share = checkedArgument(stanza, stanza.arguments, x25519::kBytes,
                                         "one argument, of 32 bytes in canonical Base64");
      if (x25519::hasSmallOrder(share))  // The secret would be zero, whatever the identity.
        fail("the header is invalid: a stanza's X25519 point has small order");
      if (auto fileKey = openBody(bytesOf(wrapKeyOf(identity, share)), stanza.body)) return fileKey;
    }
  }
  return std::nullopt;
}

}  // namespace pqcpp::age
