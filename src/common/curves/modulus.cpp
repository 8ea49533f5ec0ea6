#include "common/curves/modulus.h"

#include <algorithm>
#include <cstdint>

#include "common/curves/modular_inverse.h"
#include "common/curves/montgomery.h"
#include "common/simd/fastest_montgomery.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)
namespace {

using Product = std::array<Limb, 2 * limbsFor(kMaxModulusBytes)>;

Residue limbsOf(Bytes x, std::size_t count) {
  if (x.size() > kMaxModulusBytes) trap();
  Residue limbs;
  decode({limbs.data(), count}, x);
  return limbs;
}

}  // namespace

Modulus::Modulus(Bytes m) : bytes_(m.size()), count_(limbsFor(m.size())), one_{} {
  if (m.empty() || m.size() > kMaxModulusBytes) trap();
  m_ = limbsOf(m, count_);
  factor_ = negatedInverse(m_[0]);

  const std::size_t known = 8 * (bytes_ - 1);  // 2^known is below m.
  one_[known / kLimbBits] = Limb{1} << (known % kLimbBits);
  for (std::size_t bit = known; bit < count_ * kLimbBits; ++bit) one_ = add(one_, one_);

  rSquared_ = one_;  // It stands for 1, then for 2^count, and at last for R.
  for (std::size_t i = 0; i < count_; ++i) rSquared_ = add(rSquared_, rSquared_);
  for (std::size_t bits = 1; bits < kLimbBits; bits *= 2) rSquared_ = square(rSquared_);
}

Residue Modulus::fromBytes(Bytes x) const {
  const std::size_t digitBytes = count_ * sizeof(Limb);
  std::size_t leading = x.size();
  while (leading > digitBytes) leading -= digitBytes;
  // Horner's rule in base R. Of a product's factors, only one need be below m.
  Residue sum = multiply(limbsOf(take(x, leading), count_), rSquared_);
  while (!x.empty())
    sum = add(multiply(sum, rSquared_), multiply(limbsOf(take(x, digitBytes), count_), rSquared_));
  return sum;
}

void Modulus::toBytes(MutableBytes out, const Residue& a) const {
  const Residue value = multiply(a, Residue{1});
  encode(out, {value.data(), count_});
}

Residue Modulus::add(const Residue& a, const Residue& b) const {
  Residue sum;
  addModulo(sum.data(), a.data(), b.data(), m_.data(), count_);
  return sum;
}

Residue Modulus::subtract(const Residue& a, const Residue& b) const {
  Residue difference;
  subtractModulo(difference.data(), a.data(), b.data(), m_.data(), count_);
  return difference;
}

Residue Modulus::multiply(const Residue& a, const Residue& b) const {
  Product product;
  Residue result;
  const auto run = [&]<class Blocks>() PQCPP_INLINE_LAMBDA {
    multiplyWide<Blocks>(product.data(), a.data(), b.data(), count_);
    reduceWide<Blocks>(result.data(), product.data(), m_.data(), factor_, count_);
  };
  simd::runOnFastestBlocks(run);
  return result;
}

Residue Modulus::square(const Residue& a) const { return multiply(a, a); }

Residue Modulus::power(const Residue& base, Bytes exponent) const {
  std::array<Residue, 16> powers;
  powers[0] = one_;
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = multiply(powers[i - 1], base);

  Residue result = one_;
  for (const std::uint32_t byte : exponent) {
    for (const std::uint32_t digit : {byte >> 4, byte & 15}) {
      Residue chosen{};
      for (std::uint32_t i = 0; i < powers.size(); ++i)
        copyIf(ct::Mask::ifZero(i ^ digit).as<Limb>(), chosen.data(), powers[i].data(), count_);
      result = multiply(square(square(square(square(result)))), chosen);
    }
  }
  return result;
}

Residue Modulus::invert(const Residue& a) const {
  Residue inverse;  // 1/(x R), which lacks two factors of R.
  invertModulo(inverse.data(), a.data(), m_.data(), bytes_);
  return multiply(multiply(inverse, rSquared_), rSquared_);
}

void multiplyAdd(MutableBytes out, Bytes a, Bytes b, Bytes c) {
  const std::size_t count = limbsFor(std::max({a.size(), b.size(), c.size()}));
  const Residue x = limbsOf(a, count);
  const Residue y = limbsOf(b, count);
  Product sum;
  decode(sum, c);
  for (std::size_t i = 0; i < count; ++i) sum[count + i] = addRow(&sum[i], x.data(), y[i], count);
  encode(out, sum);
}

PQCPP_END_BACKEND
