#include "falcon/keygen.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "falcon/encoding.h"
#include "falcon/fft.h"
#include "falcon/mod_q.h"
#include "falcon/ntru_solve.h"
#include "falcon/secrets.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

/// The Gaussian of width 1.17 sqrt(q / 2048), as the submitters tabulate it, in units of 2^-63: the
/// probability of zero; and, given a sample that is not zero, of a magnitude above 1, 2, 3, ...
constexpr std::uint64_t kZeroWeight = 1283868770400643928;
alignas(32) constexpr std::array<std::uint64_t, 28> kTailWeights{6416574995475331444,
                                                                 4078260278032692663,
                                                                 2353523259288686585,
                                                                 1227179971273316331,
                                                                 575931623374121527,
                                                                 242543240509105209,
                                                                 91437049221049666,
                                                                 30799446349977173,
                                                                 9255276791179340,
                                                                 2478152334826140,
                                                                 590642893610164,
                                                                 125206034929641,
                                                                 23590435911403,
                                                                 3948334035941,
                                                                 586753615614,
                                                                 77391054539,
                                                                 9056793210,
                                                                 940121950,
                                                                 86539696,
                                                                 7062824,
                                                                 510971,
                                                                 32764,
                                                                 1862,
                                                                 94,
                                                                 4};

constexpr std::size_t kSampleBytes = 16;

/// The first word gives the sign and decides on zero. The second gives the magnitude.
PQCPP_INLINE std::int32_t gaussianSample(const std::uint8_t* in) {
  const std::uint64_t first = loadLittleEndian(in);
  const std::uint64_t second = loadLittleEndian(in + 8) << 1 >> 1;
  std::uint64_t magnitude = 1;
  for (const std::uint64_t weight : kTailWeights) magnitude += (second - weight) >> 63;
  const auto isZero = opaque(static_cast<std::int32_t>(((first << 1 >> 1) - kZeroWeight) >> 63));
  const auto sign = opaque(-static_cast<std::int32_t>(first >> 63));
  return ((static_cast<std::int32_t>(magnitude) & (isZero - 1)) ^ sign) - sign;
}

struct Candidate {
  Basis basis;
  CoefficientArray h;
  alignas(kVectorAlignment / 2) std::array<Double, kMaxN> f;
  std::array<Double, kMaxN> g;
  ByteArray<kMaxN * kSampleBytes> random;

  /// A coefficient sums 1024 / n samples. The last is drawn again until the sum of all is odd,
  /// which makes the resultant odd.
  void sample(const Parameters& p, CoefficientArray& poly, keccak::Sponge& sponge) {
    const std::size_t bytesEach = random.size() >> p.logN;
    const auto coefficient = [&](std::size_t start) {
      std::int32_t sum = 0;
      for (std::size_t i = 0; i < bytesEach; i += kSampleBytes)
        sum += gaussianSample(&random[start + i]);
      return static_cast<std::int16_t>(sum);
    };
    sponge.squeeze(random);
    std::int32_t parity = 0;
    for (std::size_t i = 0; i < p.n(); ++i) {
      poly[i] = coefficient(i * bytesEach);
      parity ^= poly[i];
    }
    // Public: either parity is as likely as the other, whatever the coefficients that stay.
    for (std::int16_t& last = poly[p.n() - 1]; ct::declassified(parity & 1) == 0; parity ^= last) {
      sponge.squeeze(MutableBytes(random).first(bytesEach));
      parity ^= last;
      last = coefficient(0);
    }
  }

  /// Algorithm 5, step 9: the first of the two Gram-Schmidt norms is at most 1.17 sqrt(q).
  [[nodiscard]] ct::Mask firstRowIsShort(const Parameters& p) const {
    const Coefficients smallF = Coefficients(basis.f).first(p.n());
    const Coefficients smallG = Coefficients(basis.g).first(p.n());
    return fitsFields(smallF, p.secretBits) & fitsFields(smallG, p.secretBits) &
           ifAtMost(squaredNorm(smallF) + squaredNorm(smallG), 16822);
  }

  /// By Parseval's identity, the square of the second is the mean of q^2 / (|f|^2 + |g|^2) over the
  /// roots.
  [[nodiscard]] ct::Mask secondRowIsShort(const Parameters& p) {
    const MutableFft valuesOfF = MutableFft(f).first(p.n());
    const MutableFft valuesOfG = MutableFft(g).first(p.n());
    fftOfIntegers(valuesOfF, basis.f);
    fftOfIntegers(valuesOfG, basis.g);
    Double sum = Double::constant(0);
    for (Place<Double> at{0}; at.index < p.n() / 2; ++at.index) {
      sum = sum + reciprocal(at(valuesOfF).norm() + at(valuesOfG).norm());
    }
    const Double mean = sum * simd::powerOfTwo(1 - static_cast<int>(p.logN));
    return ~ct::Mask::ifZero(
        isBelow(mean * Double::constant(kQ * kQ), Double::constant(16822.4121)));
  }
};

/// Algorithm 5. Steps 7 and 8 follow the cheaper tests of step 10, and find h on the way.
void ntruGen(Arena& work, const Parameters& p, Candidate& w, keccak::Sponge& sponge) {
  const MutableCoefficients h = MutableCoefficients(w.h).first(p.n());
  // Public: each verdict is the same for every key that is kept, and candidates are independent.
  for (;;) {
    w.sample(p, w.basis.f, sponge);  // 1-6
    w.sample(p, w.basis.g, sponge);
    if (!w.firstRowIsShort(p).declassify()) continue;  // 9-11
    if (!w.secondRowIsShort(p).declassify()) continue;
    if (!computePublicKey(work, p, h, w.basis).declassify()) continue;  // 7, 8
    if (ntruSolve(work, p, w.basis)) return;                            // 12-15
  }
}

void publish(const Parameters& p, MutableBytes publicKey, Coefficients h) {
  encodePublicKey(p, publicKey, h);
  ct::declassify(publicKey);  // Public by definition.
}

}  // namespace

std::size_t keygenBytes(const Parameters& p) {
  return Arena::bytesFor<Wiped<Candidate>>() + std::max(divisionBytes(), ntruSolveBytes(p));
}

void keygen(Arena& work, const Parameters& p, MutableBytes publicKey, MutableBytes privateKey,
            Bytes seed) {
  const simd::DoubleEnvironment environment;
  const Scratch<Wiped<Candidate>> w(work);
  keccak::Sponge sponge;
  sponge.absorb(seed);
  ntruGen(work, p, *w, sponge);                            // 1
  encodePrivateKey(p, privateKey, w->basis);               // 8
  publish(p, publicKey, Coefficients(w->h).first(p.n()));  // 9, 10
}

Status derivePublicKey(Arena& work, const Parameters& p, MutableBytes publicKey, Bytes privateKey) {
  static_assert(Arena::bytesFor<Basis>() + Arena::bytesFor<std::int16_t>(kMaxN) <=
                sizeof(Candidate));
  const Scratch<Wiped<Basis>> basis(work);
  const MutableCoefficients h = work.take<std::int16_t>(p.n());  // Until `basis` ends.
  PQCPP_TRY(decodePrivateKey(p, *basis, privateKey));
  static_cast<void>(computePublicKey(work, p, h, *basis));
  publish(p, publicKey, h);
  return kOk;
}

PQCPP_END_BACKEND
