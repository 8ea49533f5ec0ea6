#include "composite/rsa_generation.h"

#include <cryptopp/integer.h>
#include <cryptopp/nbtheory.h>
#include <cryptopp/shake.h>

#include <cstdint>

#include "common/base/constant_time.h"
#include "encoding/der.h"

namespace pqcpp::composite::rsa {
namespace {

using CryptoPP::Integer;

constexpr long kExponent = 65537;

bool isPlain(const Integer& number, std::size_t bits) {
  return number.MinEncodedSize(Integer::SIGNED) == bits / 8;
}

class Primes final : CryptoPP::PrimeSelector {
 public:
  Primes(std::size_t bits, Bytes seed) : bits_(bits), seed_(seed) {}

  Integer next() {
    const Integer limit = Integer::Power2(bits_) - 1;
    Integer prime = nextStart();
    while (!CryptoPP::FirstPrime(prime, limit, 1, 2, this)) prime = nextStart();
    return prime;
  }

 private:
  /// An inverse that does not exist comes out as zero.
  [[nodiscard]] bool IsAcceptable(const Integer& candidate) const override {
    return isPlain(Integer(kExponent).InverseMod(candidate - 1), bits_);
  }

  Integer nextStart() {
    ByteArray<4> index{};
    storeBigEndian(index.data(), index_++);
    SecByteBlock digits(bits_ / 8);
    CryptoPP::SHAKE256 shake(static_cast<unsigned>(digits.size()));
    shake.Update(seed_.data(), seed_.size());
    shake.Update(index.data(), index.size());
    shake.Final(digits.data());
    // It is secret, but Crypto++'s search is not constant-time, as SECURITY.md says.
    ct::declassify(bytesOf(digits));
    digits[0] |= 0xC0;
    digits[digits.size() - 1] |= 1;
    return {digits.data(), digits.size()};
  }

  std::size_t bits_;
  Bytes seed_;
  std::uint32_t index_ = 0;
};

SecByteBlock encodeSequence(std::initializer_list<Integer> numbers) {
  SecByteBlock fields;
  for (const Integer& number : numbers) {
    SecByteBlock digits(number.MinEncodedSize(Integer::SIGNED));
    number.Encode(digits.data(), digits.size());
    fields += der::element(der::kInteger, {bytesOf(digits)});
  }
  return der::element(der::kSequence, {bytesOf(fields)});
}

}  // namespace

SecByteBlock generatePrivateKey(std::size_t bits, Bytes seed) {
  const std::size_t primeBits = bits / 2;
  const Integer e = kExponent;
  Primes primes(primeBits, seed);
  const Integer first = primes.next();
  for (;;) {
    Integer p = first;
    Integer q = primes.next();
    if (!isPlain(q.InverseMod(p), primeBits)) p.swap(q);
    const Integer qInv = q.InverseMod(p);
    const Integer d = e.InverseMod(CryptoPP::LCM(p - 1, q - 1));
    const bool areFarApart = (p - q).BitCount() > primeBits - 99;  // FIPS 186-5, A.1.1.
    if (areFarApart && isPlain(qInv, primeBits) && isPlain(d, bits))
      return encodeSequence({Integer::Zero(), p * q, e, d, p, q, d % (p - 1), d % (q - 1), qInv});
  }
}

}  // namespace pqcpp::composite::rsa
