// The keys, encoded and expanded: how they are made, and how they are checked.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "bike/counters.h"
#include "bike/inversion.h"
#include "bike/parameters.h"
#include "bike/ring.h"
#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/gf2/support.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"

PQCPP_BEGIN_BACKEND(pqcpp::bike)

/// `weight` positions below n, from the next words of a SHAKE256 stream.
template <std::size_t kCapacity>
void sample(gf2::Support<kCapacity>& support, std::size_t weight, std::size_t n,
            keccak::Sponge& stream) {
  Wiped<ByteArray<4 * kCapacity>> words;
  stream.squeeze(MutableBytes(words).first(4 * weight));
  support.reset(weight);
  for (std::size_t i = 0; i < weight; ++i) support.draw(weight - 1 - i, n, &words[4 * i]);
}

/// Whether the bits after the r coefficients of an encoded polynomial are zero.
inline ct::Mask hasNoPadding(Bytes encoded, std::size_t r) {
  return ct::Mask::ifZero(std::uint32_t{encoded[r / 8]} >> r % 8);
}

/// The parts of a private key as liboqs has it. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> positions;  ///< Of h0 and then of h1, in words of four bytes.
  std::span<Byte> h;          ///< h0 and h1.
  std::span<Byte> pk, sigma;

  PrivateKeyParts(const Parameters& p, std::span<Byte> key)
      : positions(take(key, 2 * p.supportBytes())),
        h(take(key, 2 * p.shape.bytes())),
        pk(take(key, p.shape.bytes())),
        sigma(key) {}
};

struct PublicKey : ExpandedKey {
  PublicKey(Arena& memory, gf2::Shape shape) : h(takePolys(memory, shape)) {}

  Status decode(std::size_t r, Bytes pk) {
    PQCPP_TRY(require(hasNoPadding(pk, r).declassify(),
                      "the public key has padding bits that are not zero"));
    gf2::assign(h, r, pk);
    return require(weightOf(h) % 2 == 1, "the public key has an even weight, which h1 / h0 cannot");
  }

  MutableBytes h;  ///< h1 / h0
};

struct PrivateKey : ExpandedKey {
  /// Any bytes give a key that the decoder can run on.
  PrivateKey(Arena& memory, const Parameters& p, const PrivateKeyParts<const std::uint8_t>& parts)
      : h(takePolys(memory, p.shape, 2)) {
    for (std::size_t which = 0; which < 2; ++which) {
      gf2::assign(half(h, which), p.r, half(parts.h, which));
      supports[which].reset(p.d);
      for (std::size_t i = 0; i < p.d; ++i) {
        const std::uint64_t position = loadLittleEndian<4>(&half(parts.positions, which)[4 * i]);
        supports[which].set(i, static_cast<std::uint32_t>(position));
      }
    }
    append(sigma, parts.sigma);
  }

  std::array<KeySupport, 2> supports;
  MutableBytes h;  ///< h0 and h1.
  Seed sigma;
};

/// The work of the functions below.
constexpr std::size_t keyPairBytes(gf2::Shape shape) {
  return Ring::bytesTaken(shape) + Inverter::bytesTaken(shape) + bytesForPolys(shape, 2) +
         bytesForPolys(shape);
}

/// pk = h1 / h0
inline void derivePublicKey(Arena& work, gf2::Shape shape, MutableBytes pk, Bytes h) {
  const Ring ring(work, shape);
  const MutableBytes quotient = takePolys(work, shape);
  ring.multiply(quotient, Inverter(work, ring).invert(half(h, 0), quotient), half(h, 1));
  append(pk, quotient.first(pk.size()));
  ct::declassify(pk);
}

/// KeyGen, for a seed that is that of h0 and h1, and then sigma.
inline void keyGen(Arena& work, const Parameters& p, MutableBytes pk, MutableBytes sk, Bytes seed) {
  const Arena::SecretScope scope(work);
  const PrivateKeyParts parts(p, sk);
  keccak::Sponge stream;
  stream.absorb(take(seed, kSeedBytes));
  const MutableBytes h = takePolys(work, p.shape, 2);
  for (std::size_t which = 0; which < 2; ++which) {
    Wiped<KeySupport> support;
    sample(support, p.d, p.r, stream);
    support.writeTo(half(h, which));
    for (std::size_t i = 0; i < p.d; ++i)
      storeLittleEndian<4>(&half(parts.positions, which)[4 * i], support[i]);
    append(half(parts.h, which), half(h, which).first(p.shape.bytes()));
  }
  derivePublicKey(work, p.shape, pk, h);
  append(parts.pk, pk);
  append(parts.sigma, seed);
}

/// Clears the lowest set bit of a polynomial, and returns its position.
inline std::uint32_t removeLowestBit(MutableBytes poly) {
  std::uint32_t position = 0;
  std::uint32_t borrow = 1;  // Of subtracting one, which sets exactly the bits below that bit.
  for (std::size_t at = 0; at < poly.size(); at += 8) {
    const std::uint64_t word = loadLittleEndian(&poly[at]);
    const std::uint64_t below = (word - borrow) & ~word;
    storeLittleEndian(&poly[at], word & (word - borrow));
    position += weightOfWord(below);
    borrow = opaque(static_cast<std::uint32_t>(below >> 63));
  }
  return position;
}

/// From h0, h1 and sigma. The positions come out in ascending order.
inline void lengthen(Arena& work, const Parameters& p, MutableBytes sk, Bytes shortKey) {
  const Arena::SecretScope scope(work);
  const PrivateKeyParts parts(p, sk);
  append(parts.h, take(shortKey, parts.h.size()));
  append(parts.sigma, shortKey);
  const MutableBytes h = takePolys(work, p.shape, 2);
  for (std::size_t which = 0; which < 2; ++which)
    gf2::assign(half(h, which), p.r, half(parts.h, which));
  derivePublicKey(work, p.shape, parts.pk, h);
  for (std::size_t which = 0; which < 2; ++which) {
    for (std::size_t i = 0; i < p.d; ++i)
      storeLittleEndian<4>(&half(parts.positions, which)[4 * i], removeLowestBit(half(h, which)));
  }
}

/// Fails unless the parts agree with one another. Each verdict is true for every real key, and the
/// caller is told.
inline Status checkKeyPair(Arena& work, const Parameters& p,
                           const PrivateKeyParts<const std::uint8_t>& parts) {
  const Arena::SecretScope scope(work);
  const PrivateKey key(work, p, parts);
  const MutableBytes poly = takePolys(work, p.shape);
  for (std::size_t which = 0; which < 2; ++which) {
    const Bytes h = half(key.h, which);
    const auto hasWeight = ct::Mask::ifZero(weightOf(h) ^ static_cast<std::uint32_t>(p.d));
    PQCPP_TRY(require((hasWeight & hasNoPadding(half(parts.h, which), p.r)).declassify(),
                      "the private key's h0 or h1 has the wrong weight"));
    std::uint32_t highBits = 0;
    for (std::size_t i = 0; i < p.d; ++i) highBits |= key.supports[which][i] >> 16;
    key.supports[which].writeTo(poly);
    PQCPP_TRY(require((ct::Mask::ifZero(highBits) & ct::Mask::ifEqual(poly, h)).declassify(),
                      "the private key's positions are not those of its h0 and h1"));
  }
  PublicKey publicKey(work, p.shape);
  PQCPP_TRY(publicKey.decode(p.r, parts.pk));
  Ring(work, p.shape).multiply(poly, publicKey.h, half(key.h, 0));
  return require(ct::Mask::ifEqual(poly, half(key.h, 1)).declassify(),
                 "the private key's h0 and h1 do not belong to its public key");
}

PQCPP_END_BACKEND
