// Signatures as bytes: c, the low bytes of z1, two lengths, the rANS streams of z1's high bits and
// of the hints, and zeros. Everything here is public.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "kpqc/haetae/codes.h"
#include "kpqc/haetae/parameters.h"
#include "kpqc/haetae/rans.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

struct SignatureParts {
  std::array<Poly, kMaxL> z1;
  std::array<Poly, kMaxK> hints;  ///< Centred on zero.
  Bits c;
};

using StreamRoom = ByteArray<kCodes5.z.shortest + 255>;

/// The stream of symbolOf(each coefficient), or nothing if the signature cannot state it.
template <class SymbolOf>
std::optional<Bytes> encodeStream(StreamRoom& room, const Code& code, std::span<const Poly> polys,
                                  const SymbolOf& symbolOf) {
  rans::Encoder encoder(code.alphabet, MutableBytes(room).first(code.shortest + 255));
  for (std::size_t i = polys.size(); i-- > 0;) {
    for (std::size_t n = kN; n-- > 0;) {
      if (!encoder.putBefore(symbolOf(polys[i][n]))) return std::nullopt;
    }
  }
  const Bytes stream = encoder.finish();
  if (stream.size() < code.shortest) return std::nullopt;
  return stream;
}

/// Fails if the parts have no encoding, and then writes nothing.
inline bool encodeSignature(MutableBytes out, const SignatureParts& parts, const Parameters& p) {
  const Codes& codes = codesOf(p);
  StreamRoom zRoom;
  StreamRoom hintRoom;
  const auto z = encodeStream(zRoom, codes.z, std::span(parts.z1).first(p.l),
                              [reach = codes.z.reach()](std::int32_t coefficient) {
                                return ((coefficient + 128) >> 8) + reach;
                              });
  const auto hints = encodeStream(hintRoom, codes.hint, std::span(parts.hints).first(p.k),
                                  [reach = codes.hint.reach()](std::int32_t hint) -> std::int32_t {
                                    if (hint < -reach || hint > reach) return -1;
                                    return hint + (hint >> 31 & (2 * reach + 1));
                                  });
  if (!z || !hints) return false;
  if (parts.c.size() + p.l * kN + 2 + z->size() + hints->size() > out.size()) return false;

  out = append(out, parts.c);
  for (std::size_t j = 0; j < p.l; ++j) {
    const MutableBytes low = take(out, kN);
    for (std::size_t n = 0; n < kN; ++n) low[n] = static_cast<std::uint8_t>(parts.z1[j][n]);
  }
  out = append(out, ByteArray<2>{static_cast<std::uint8_t>(z->size() - codes.z.shortest),
                                 static_cast<std::uint8_t>(hints->size() - codes.hint.shortest)});
  std::ranges::fill(append(append(out, *z), *hints), 0);
  return true;
}

/// Takes any input, and fails unless it is what encodeSignature() makes of the result.
inline bool decodeSignature(SignatureParts& parts, Bytes in, const Parameters& p) {
  if (in.size() != p.signatureBytes) return false;
  const Codes& codes = codesOf(p);
  append(parts.c, take(in, parts.c.size()));
  Bytes lowBytes = take(in, p.l * kN);
  const std::size_t zBytes = codes.z.shortest + take(in, 1).front();
  const std::size_t hintBytes = codes.hint.shortest + take(in, 1).front();
  if (zBytes + hintBytes > in.size()) return false;
  auto z = rans::Decoder::open(codes.z.alphabet, take(in, zBytes));
  auto hints = rans::Decoder::open(codes.hint.alphabet, take(in, hintBytes));
  if (!z || !hints || std::ranges::count(in, 0) != std::ssize(in)) return false;

  // Each symbol waits for the one before it, so the two streams take the time of the longer.
  for (std::size_t i = 0; i < p.k; ++i) {
    for (std::size_t n = 0; n < kN; ++n) {
      parts.z1[i][n] = z->next();
      parts.hints[i][n] = hints->next();
    }
  }
  for (std::size_t j = p.k; j < p.l; ++j) {
    for (std::int32_t& symbol : parts.z1[j]) symbol = z->next();
  }

  const std::int32_t zReach = codes.z.reach();
  for (std::size_t j = 0; j < p.l; ++j) {
    const Bytes low = take(lowBytes, kN);
    for (std::size_t n = 0; n < kN; ++n)
      parts.z1[j][n] = 256 * (parts.z1[j][n] - zReach) + (low[n] ^ 128) - 128;
  }
  const std::int32_t hintReach = codes.hint.reach();
  for (std::size_t i = 0; i < p.k; ++i) {
    for (std::int32_t& hint : parts.hints[i]) hint -= hint > hintReach ? 2 * hintReach + 1 : 0;
  }
  return z->isComplete() && hints->isComplete();
}

PQCPP_END_BACKEND
