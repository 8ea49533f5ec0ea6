#include "encoding/der.h"

#include <algorithm>
#include <bit>
#include <string>

#include "common/base/constant_time.h"
#include "encoding/error.h"

namespace pqcpp::der {
namespace {

using encoding::fail;

constexpr std::uint8_t kLongForm = 0x80;

/// Tags and lengths are public, also around a secret.
Bytes asHeader(Bytes bytes) {
  ct::declassify(bytes);
  return bytes;
}

/// How many length bytes follow the first.
std::size_t extraLengthBytes(std::uint8_t first) {
  if (first < kLongForm) return 0;
  if (first == kLongForm) fail("an indefinite length is not DER");
  if (first > kLongForm + 4) fail("a declared length is over the limit of 16 MiB");
  return first - std::size_t{kLongForm};
}

std::size_t decodeLength(std::uint8_t first, Bytes extra) {
  if (extra.empty()) return first;
  std::size_t length = 0;
  for (const std::uint8_t digit : extra) length = length << 8 | digit;
  if (length > kMaxInputBytes) fail("a declared length is over the limit of 16 MiB");
  if (length < kLongForm || extra.front() == 0) fail("a length is not in its shortest form");
  return length;
}

}  // namespace

bool Reader::nextIs(Tag tag) const { return !atEnd() && asHeader(rest_.first(1)).front() == tag; }

Bytes Reader::read(Tag tag, const char* what) {
  if (!nextIs(tag)) fail(std::string("expected ") + what);
  const auto next = [&](std::size_t size) {
    if (size > rest_.size()) fail(std::string(what) + " is cut short");
    return take(rest_, size);
  };
  const std::uint8_t first = asHeader(next(2)).back();
  return next(decodeLength(first, asHeader(next(extraLengthBytes(first)))));
}

Bytes Reader::readBits(Tag tag, const char* what) {
  const Bytes contents = read(tag, what);
  if (contents.empty() || contents.front() != 0)
    fail(std::string(what) + " is not a whole number of bytes");
  return contents.subspan(1);
}

std::uint32_t Reader::readUnsigned(const char* what) {
  const Bytes digits = read(kInteger, what);
  ct::declassify(digits);  // A version, a count or a public exponent.
  if (digits.empty() || digits[0] >= 0x80 ||
      (digits.size() > 1 && digits[0] == 0 && digits[1] < 0x80))
    fail(std::string(what) + " is negative or not in its shortest form");
  std::uint32_t value = 0;
  for (const std::uint8_t digit : digits) {
    if (value >> 24 != 0) fail(std::string(what) + " is too large");
    value = value << 8 | digit;
  }
  return value;
}

Bytes Reader::readPositive(const char* what) {
  const Bytes contents = read(kInteger, what);
  if (contents.empty()) fail(std::string(what) + " is empty");
  // Whether a byte is there for the sign counts as a part of the length.
  const bool hasSignByte = ct::Mask::ifZero(contents.front()).declassify();
  const Bytes digits = contents.subspan(hasSignByte ? 1 : 0);
  if (digits.empty() || ct::Mask::ifZero(digits.front() & 0x80U).declassify() == hasSignByte)
    fail(std::string(what) + " is zero, negative or not in its shortest form");
  return digits;
}

void Reader::requireEnd(const char* after) const {
  if (!atEnd()) fail(std::string("unexpected data after ") + after);
}

void requireWithinLimit(Bytes input) {
  if (input.size() > kMaxInputBytes) fail("the input is over the limit of 16 MiB");
}

bool isOneSequence(Bytes input) {
  try {
    openSequence(input, "a SEQUENCE");
    return true;
  } catch (const encoding::Error&) {
    return false;
  }
}

Reader openSequence(Bytes input, const char* what) {
  Reader whole(input);
  const Bytes contents = whole.read(kSequence, what);
  whole.requireEnd(what);
  return Reader(contents);
}

std::size_t statedSequenceBytes(Bytes input) {
  if (input.size() < 4 || asHeader(input.first(2)).front() != kSequence) return 0;
  if (input[1] < kLongForm) return 2U + input[1];
  if (input[1] == kLongForm + 1) return 3U + asHeader(input.first(3)).back();
  if (input[1] != kLongForm + 2) return 0;
  return 4 + (loadBigEndian<std::uint32_t>(asHeader(input.first(4)).data()) & 0xFFFF);
}

SecByteBlock readBytes(CryptoPP::BufferedTransformation& source, std::size_t size) {
  if (size > kMaxInputBytes) fail("a declared length is over the limit of 16 MiB");
  SecByteBlock bytes(size);
  const std::size_t got = size == 0 ? 0 : source.Get(bytes.data(), size);
  if (got != size)
    fail("the input is cut short by at least " + std::to_string(size - got) + " bytes");
  return bytes;
}

SecByteBlock readSequence(CryptoPP::BufferedTransformation& source) {
  CryptoPP::byte tag = 0;
  if (source.Get(tag) == 0) fail("the input is empty");
  if (tag != kSequence) fail("the input is not DER: it does not begin with a SEQUENCE");
  const std::uint8_t first = readBytes(source, 1)[0];
  const std::size_t length =
      decodeLength(first, bytesOf(readBytes(source, extraLengthBytes(first))));
  return element(kSequence, {bytesOf(readBytes(source, length))});
}

std::size_t elementBytes(std::size_t length) {
  const std::size_t extra =
      length < kLongForm ? 0 : (static_cast<std::size_t>(std::bit_width(length)) + 7) / 8;
  return 2 + extra + length;
}

SecByteBlock element(Tag tag, std::initializer_list<Bytes> parts) {
  std::size_t length = 0;
  for (const Bytes part : parts) length += part.size();
  const std::size_t extra = elementBytes(length) - 2 - length;

  SecByteBlock encoding(2 + extra + length);
  encoding[0] = tag;
  encoding[1] = static_cast<std::uint8_t>(extra == 0 ? length : kLongForm + extra);
  for (std::size_t i = 0; i < extra; ++i)
    encoding[1 + extra - i] = static_cast<std::uint8_t>(length >> (8 * i));
  MutableBytes rest = bytesOf(encoding).subspan(2 + extra);
  for (const Bytes part : parts) rest = append(rest, part);
  return encoding;
}

SecByteBlock unsignedInteger(std::uint32_t value) {
  ByteArray<5> digits{};
  for (std::size_t i = 0; i < 4; ++i)
    digits.at(4 - i) = static_cast<std::uint8_t>(value >> (8 * i));
  const auto bits = static_cast<std::size_t>(std::bit_width(value));
  return element(kInteger, {Bytes(digits).last(bits / 8 + 1)});  // With room for the sign bit.
}

SecByteBlock positiveInteger(Bytes digits) {
  while (digits.front() == 0) digits = digits.subspan(1);
  const ByteArray<1> signByte{};
  return element(kInteger, {Bytes(signByte).first(digits.front() >= 0x80 ? 1 : 0), digits});
}

}  // namespace pqcpp::der
