// Ed25519 (RFC 8032) from Crypto++, with the checks that its verifier leaves out.
#pragma once

#include "common/base/bytes.h"

namespace pqcpp::composite::ed25519 {

/// Throws encoding::Error unless this is the one encoding of a point whose order is not small.
void checkPublicKey(Bytes publicKey);

/// The key has been checked. The signature may have any length.
bool verify(Bytes signature, Bytes message, Bytes publicKey);

}  // namespace pqcpp::composite::ed25519
