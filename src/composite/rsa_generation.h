// An RSA key as a function of a seed, with Crypto++'s search for primes. Its time depends on them.
//
// Start i is the first bytes of SHAKE256(seed || i), with i in four bytes, big-endian, and with the
// two top bits and the lowest set. Its prime is the first from there on whose CRT exponent exists
// and is plain: as long as the prime, in DER without a byte for the sign. p is that of start 0, and
// q that of the first later start that is far from p and gives a plain d and a plain qInv. The two
// change places if only that makes qInv plain.
//
// So every key of one size has one length. About four keys in five are passed over for that, by
// what the length of any RSAPrivateKey tells.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "encoding/buffer.h"

namespace pqcpp::composite::rsa {

/// Returns an RSAPrivateKey with e = 65537.
SecByteBlock generatePrivateKey(std::size_t bits, Bytes seed);

}  // namespace pqcpp::composite::rsa
