#include "falcon/encoding.h"

#include <algorithm>
#include <bit>

#include "common/base/constant_time.h"
#include "falcon/secrets.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

/// Writes the low `bits` bits of each coefficient, and returns the rest of `out`.
MutableBytes packFields(MutableBytes out, Coefficients poly, std::size_t bits) {
  std::uint32_t window = 0;
  std::size_t pending = 0;
  std::size_t written = 0;
  for (const std::int16_t c : poly) {
    window = window << bits | (static_cast<std::uint32_t>(c) & ((1U << bits) - 1));
    for (pending += bits; pending >= 8;) {
      pending -= 8;
      out[written++] = static_cast<std::uint8_t>(window >> pending);
    }
  }
  return out.subspan(written);
}

/// Reads fields into the tops of words, and shifts them down as a Field: with or without a sign.
template <class Field>
Bytes unpackFields(MutableCoefficients poly, Bytes in, std::size_t bits) {
  std::uint32_t window = 0;
  std::size_t pending = 0;
  std::size_t read = 0;
  for (std::int16_t& c : poly) {
    if (pending < bits) {  // The fields fill a whole number of pairs of bytes.
      window |= (std::uint32_t{in[read]} << 8 | in[read + 1]) << (16 - pending);
      read += 2;
      pending += 16;
    }
    c = static_cast<std::int16_t>(static_cast<Field>(window) >> (32 - bits));
    window <<= bits;
    pending -= bits;
  }
  return in.subspan(read);
}

std::uint32_t magnitudeOf(std::int32_t c) {
  return static_cast<std::uint32_t>((c ^ (c >> 31)) - (c >> 31));
}

/// A coefficient's code is its sign, its seven low bits, a zero for each further 128, and a one.
constexpr std::size_t kShortestCode = 9;
constexpr std::size_t kLongestCode = kShortestCode + (1U << (kSignatureBits - 8)) - 1;

/// At least 57 bits from bit `position` on, at the top. Zeros follow the input.
PQCPP_INLINE std::uint64_t windowAt(Bytes in, std::size_t position) {
  const Bytes rest = in.subspan(position / 8);
  ByteArray<8> padded{};
  if (rest.size() < 8) append(padded, rest);
  return loadBigEndian<std::uint64_t>(rest.size() < 8 ? padded.data() : rest.data())
         << position % 8;
}

}  // namespace

void encodePublicKey(const Parameters& p, MutableBytes out, Coefficients h) {
  out[0] = headerByte(p.logN, Header::kPublicKey);
  packFields(out.subspan(1), h, kPublicBits);
}

Status decodePublicKey(std::size_t logN, MutableCoefficients h, Bytes in) {
  PQCPP_TRY(require(in[0] == headerByte(logN, Header::kPublicKey),
                    "the public key's first byte is not this scheme's header"));
  unpackFields<std::uint32_t>(h, in.subspan(1), kPublicBits);
  std::int32_t signs = 0;
  for (const std::int32_t c : h) signs |= kQ - 1 - c;
  return require(signs >= 0, "the public key has a coefficient of q or more");
}

void encodePrivateKey(const Parameters& p, MutableBytes out, const Basis& basis) {
  out[0] = headerByte(p.logN, Header::kPrivateKey);
  out = packFields(out.subspan(1), Coefficients(basis.f).first(p.n()), p.secretBits);
  out = packFields(out, Coefficients(basis.g).first(p.n()), p.secretBits);
  packFields(out, Coefficients(basis.bigF).first(p.n()), kSolutionBits);
}

Status decodePrivateKey(const Parameters& p, Basis& basis, Bytes in) {
  // Public: every key of this scheme has the same header, and passes the range check.
  PQCPP_TRY(require(ct::declassified(take(in, 1)[0]) == headerByte(p.logN, Header::kPrivateKey),
                    "the private key's first byte is not this scheme's header"));
  const auto read = [&](CoefficientArray& array, std::size_t bits) {
    const MutableCoefficients poly = MutableCoefficients(array).first(p.n());
    in = unpackFields<std::int32_t>(poly, in, bits);
    return require(fitsFields(poly, bits).declassify(),
                   "the private key has a coefficient out of range");
  };
  PQCPP_TRY(read(basis.f, p.secretBits));
  PQCPP_TRY(read(basis.g, p.secretBits));
  return read(basis.bigF, kSolutionBits);
}

std::size_t compressedLength(Coefficients s) {
  std::uint32_t bits = 0;
  for (const std::int16_t c : s) bits += std::uint32_t{kShortestCode} + (magnitudeOf(c) >> 7);
  return (bits + 7) / 8;
}

void compress(MutableBytes out, Coefficients s) {
  std::fill(out.begin(), out.end(), std::uint8_t{0});
  std::size_t position = 0;  // In bits.
  for (const std::int16_t c : s) {
    const std::uint32_t magnitude = magnitudeOf(c);
    const std::uint32_t firstByte = (static_cast<std::uint32_t>(c) >> 31 << 7) | (magnitude & 127);
    const std::uint32_t placed = firstByte << (8 - position % 8);
    out[position / 8] |= static_cast<std::uint8_t>(placed >> 8);
    out[position / 8 + 1] = static_cast<std::uint8_t>(placed);
    position += 8 + (magnitude >> 7);
    out[position / 8] |= static_cast<std::uint8_t>(0x80 >> position % 8);
    ++position;
  }
}

bool decompress(const Parameters& p, MutableCoefficients s, Bytes in) {
  if (p.isPadded ? in.size() != p.compressedBytes() : in.size() > p.compressedBytes()) return false;
  std::size_t position = 0;  // In bits.
  for (std::size_t i = 0; i < s.size(); i += 2) {
    static_assert(2 * kLongestCode + 7 <= 64, "a window holds two codes");
    std::uint64_t window = windowAt(in, position);
    for (std::int16_t& c : s.subspan(i).first<2>()) {
      const auto zeros = static_cast<std::size_t>(std::countl_zero(window << 8 | 1));
      const std::size_t length = kShortestCode + zeros;
      const auto magnitude = static_cast<std::int32_t>(zeros << 7 | (window >> 56 & 127));
      const std::int32_t sign = -static_cast<std::int32_t>(window >> 63);
      // The second test is for minus zero. A code that starts past the end is all zeros.
      if (length > kLongestCode || magnitude + sign < 0) return false;
      c = static_cast<std::int16_t>((magnitude ^ sign) - sign);
      window <<= length;
      position += length;
    }
  }
  // Every code ended with a one, so it lay within the input. Only zeros may follow the last.
  const Bytes unused = in.subspan((position + 7) / 8);
  if (position % 8 != 0 && (in[position / 8] & 0xFF >> position % 8) != 0) return false;
  return p.isPadded ? std::ranges::count(unused, 0) == std::ssize(unused) : unused.empty();
}

PQCPP_END_BACKEND
