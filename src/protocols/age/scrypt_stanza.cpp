// The scrypt stanza, for a passphrase. Its arguments are a salt and the work factor, log2(N).
#include <cryptopp/scrypt.h>

#include <charconv>
#include <new>
#include <string>

#include "common/base/constant_time.h"
#include "common/base/stack_eraser.h"
#include "common/base/text.h"
#include "encoding/base64.h"
#include "protocols/age/failure.h"
#include "protocols/age/stanzas.h"

namespace pqcpp::age {
namespace {

constexpr std::string_view kLabel = "age-encryption.org/v1/scrypt";
constexpr std::size_t kSaltBytes = 16;
constexpr unsigned kBlockSize = 8;  ///< RFC 7914's r, with which each of the N blocks has 1 KiB.

/// For a work factor of 10 or more.
std::string memoryFor(unsigned workFactor) {
  return workFactor < 20 ? std::to_string(1U << (workFactor - 10)) + " MiB"
                         : std::to_string(1U << (workFactor - 20)) + " GiB";
}

/// By design, scrypt reads its memory at addresses that depend on the passphrase.
SecByteBlock wrapKeyOf(const Age::Passphrase& passphrase, Bytes salt, unsigned workFactor) {
  ByteArray<kLabel.size() + kSaltBytes> labelled;
  append(append(labelled, asBytes(kLabel)), salt);
  const SecByteBlock& secret = passphrase.GetBytes();
  SecByteBlock key(32);
  try {
    const StackEraser eraser(Frames::kDeep);
    CryptoPP::Scrypt().DeriveKey(key.data(), key.size(), secret.data(), secret.size(),
                                 labelled.data(), labelled.size(),
                                 CryptoPP::word64{1} << workFactor, kBlockSize, 1);
  } catch (const std::bad_alloc&) {
    if (workFactor < 10) throw;
    throw CryptoPP::Exception(CryptoPP::Exception::OTHER_ERROR,
                              "age: the passphrase needs " + memoryFor(workFactor) +
                                  " of memory for scrypt, which the system refused");
  }
  return key;
}

/// %x31-39 *DIGIT
unsigned parseWorkFactor(std::string_view digits) {
  unsigned workFactor = 0;
  const char* const end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, workFactor);
  if (parsed.ec != std::errc{} || parsed.ptr != end || digits.front() == '0' ||
      workFactor > Age::HIGHEST_WORK_FACTOR) {
    fail("the header is invalid: an scrypt stanza must end with a work factor from 1 to " +
         std::to_string(Age::HIGHEST_WORK_FACTOR));
  }
  return workFactor;
}

}  // namespace

Stanza wrap(Bytes fileKey, const Age::Passphrase& passphrase,
            CryptoPP::RandomNumberGenerator& rng) {
  ByteArray<kSaltBytes> salt;
  rng.GenerateBlock(salt.data(), salt.size());
  ct::declassify(salt);  // It is part of the file.
  const unsigned workFactor = passphrase.GetWorkFactor();
  std::string arguments;
  base64::appendEncoded(arguments, salt);
  return {std::string(kScryptType), arguments + ' ' + std::to_string(workFactor),
          sealBody(bytesOf(wrapKeyOf(passphrase, salt, workFactor)), fileKey)};
}

std::optional<SecByteBlock> unwrap(const Stanza& stanza, const Age::Keyring::PassphraseSource& ask,
                                   unsigned maxWorkFactor) {
  const std::string_view arguments = stanza.arguments;
  const std::size_t space = arguments.find(' ');
  const auto salt = checkedArgument(stanza, arguments.substr(0, space), kSaltBytes,
                                    "a salt of 16 bytes in canonical Base64");
  const unsigned workFactor =
      parseWorkFactor(arguments.substr(space == arguments.npos ? arguments.size() : space + 1));
  if (workFactor > maxWorkFactor) {
    throw Age::WorkFactorTooHigh(
        "age: the header demands the work factor " + std::to_string(workFactor) +
        (workFactor < 10 ? "" : " (" + memoryFor(workFactor) + " of memory)") +
        " for its passphrase, which is over the limit of " + std::to_string(maxWorkFactor));
  }
  return openBody(bytesOf(wrapKeyOf(ask(), salt, workFactor)), stanza.body);
}

}  // namespace pqcpp::age
