// DER (X.690): strict, bounded and without recursion. Crypto++'s decoder trusts declared lengths
// and recurses into attributes. Bad input throws encoding::Error.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/base/bytes.h"
#include "encoding/buffer.h"

namespace pqcpp::der {

inline constexpr std::size_t kMaxInputBytes = std::size_t{16} << 20;

enum Tag : std::uint8_t {
  kBoolean = 0x01,
  kInteger = 0x02,
  kBitString = 0x03,
  kOctetString = 0x04,
  kNull = 0x05,
  kObjectIdentifier = 0x06,
  kUtf8String = 0x0C,
  kPrintableString = 0x13,
  kTeletexString = 0x14,
  kIa5String = 0x16,
  kUtcTime = 0x17,
  kGeneralizedTime = 0x18,
  kUniversalString = 0x1C,
  kBmpString = 0x1E,
  kSequence = 0x30,
  kSet = 0x31,
  kImplicit0 = 0x80,
  kImplicit1 = 0x81,
  kImplicit2 = 0x82,
  kConstructed0 = 0xA0,
  kConstructed1 = 0xA1,
  kConstructed2 = 0xA2,
  kConstructed3 = 0xA3,
};

/// Views of one element.
struct Element {
  Tag tag;
  Bytes contents;
  Bytes encoding;  ///< With the tag and the length.
};

/// Reads consecutive elements. `what` names the expected one in messages.
class Reader {
 public:
  explicit Reader(Bytes input) : rest_(input) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] bool nextIs(Tag tag) const;

  /// Returns the next element's contents.
  Bytes read(Tag tag, const char* what);

  /// The same for a BIT STRING of whole bytes.
  Bytes readBits(Tag tag, const char* what);

  /// The same for an INTEGER that is not negative and fits.
  std::uint32_t readUnsigned(const char* what);

  /// The same for an INTEGER above zero, of any size. Returns its digits, with no zero in front.
  Bytes readPositive(const char* what);

  // These are inline, so that a program that reads only keys links neither.

  /// Returns the next element with its tag and its length.
  Bytes readWhole(Tag tag, const char* what) {
    const Bytes before = rest_;
    read(tag, what);
    return before.first(before.size() - rest_.size());
  }

  /// Takes the next element of public data, whatever its tag of one byte.
  Element readAny(const char* what) {
    constexpr std::uint8_t kLongTag = 0x1F;
    const Bytes before = rest_;
    const bool hasTag = !atEnd() && (before.front() & kLongTag) != kLongTag;
    const Tag tag = hasTag ? Tag{before.front()} : kNull;
    const Bytes contents = read(tag, what);
    return {tag, contents, before.first(before.size() - rest_.size())};
  }

  void requireEnd(const char* after) const;

 private:
  Bytes rest_;
};

void requireWithinLimit(Bytes input);

/// Whether `input` is one SEQUENCE and no more, whatever that contains.
bool isOneSequence(Bytes input);

/// The same as a requirement. Returns a reader of its contents.
Reader openSequence(Bytes input, const char* what);

/// The whole length that a SEQUENCE at the start of `input` claims, if under 64 KiB. Else zero.
std::size_t statedSequenceBytes(Bytes input);

/// Takes exactly `size` bytes from a stream.
SecByteBlock readBytes(CryptoPP::BufferedTransformation& source, std::size_t size);

/// Takes one whole SEQUENCE from a stream, and leaves what follows it.
SecByteBlock readSequence(CryptoPP::BufferedTransformation& source);

/// The length of an element whose contents have this one.
std::size_t elementBytes(std::size_t length);

/// An element whose contents are the concatenation of `parts`.
SecByteBlock element(Tag tag, std::initializer_list<Bytes> parts);

SecByteBlock unsignedInteger(std::uint32_t value);

/// From public digits that are not all zero.
SecByteBlock positiveInteger(Bytes digits);

}  // namespace pqcpp::der
