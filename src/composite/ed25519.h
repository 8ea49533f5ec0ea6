// Ed25519 (RFC 8032) from Crypto++, with the checks that its verifier leaves out.
#pragma once

#include "common/base/bytes.h"

namespace pqcpp::composite::ed25519 {

/// Throws encoding::Error for an encoding that is not canonical, and for a point of small order.
/// Under one that is off the curve, no signature is valid.
void checkPublicKey(Bytes publicKey);

/// The key has been checked. The signature may have any length.
bool verify(Bytes signature, Bytes message, Bytes publicKey);

}  // namespace pqcpp::composite::ed25519
