// What a key object points to. Every way to make one checks its input.
#pragma once

#include <cryptopp/secblock.h>

#include "api/access.h"
#include "common/algorithm.h"
#include "common/bytes.h"

namespace pqcpp {

struct KeyState {
  const Algorithm* algorithm = nullptr;
  bool isPrivate = false;
  bool publicHalfIsPutOff = false;  ///< Each call of publicBytesOf() then computes it.
  CryptoPP::SecByteBlock bytes;
  ExpandedKeyPointer expanded;
  CryptoPP::SecByteBlock publicBytes;  ///< Private keys only: see publicBytesOf().
  CryptoPP::SecByteBlock seed;         ///< Private keys only, and empty where it is not known.
};

/// These throw InvalidArgument for a wrong length, and InvalidMaterial for a malformed key.
KeyStatePointer publicKeyFromBytes(const Algorithm& algorithm, Bytes bytes);
KeyStatePointer privateKeyFromBytes(const Algorithm& algorithm, Bytes bytes);
KeyStatePointer privateKeyFromSeed(const Algorithm& algorithm, Bytes seed);

/// These throw InvalidMaterial if the key came in a form that does not determine its public half.
CryptoPP::SecByteBlock publicBytesOf(const KeyState& privateKey);
KeyStatePointer publicHalf(const KeyState& privateKey);

}  // namespace pqcpp
