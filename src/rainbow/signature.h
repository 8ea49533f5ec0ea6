// Signing and verifying a message's digest. A signature is a vector z and a salt, such that
// P(z) = H(digest || salt).
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/multivariate/field.h"
#include "common/multivariate/linear_system.h"
#include "common/multivariate/vectors.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "rainbow/parameters.h"
#include "rainbow/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)

using multivariate::add;
using multivariate::addProduct;
using multivariate::addQuadraticForm;
using multivariate::addTallProduct;
using multivariate::Field;
using multivariate::Multiplier;

/// One signature, and all its memory.
class Signer {
 public:
  Signer(Arena& work, const Level& p)
      : factors_(work, p.n()),
        matrix_(work, p.bytes(p.v1 * p.o2)),
        f2_(work, p.bytes(p.o1 * p.o2)),
        f3_(work, p.bytes(p.o2 * p.o2)),
        p_(p),
        field_(p.fieldBits) {}

  /// A Signer, and what its constructor takes.
  static constexpr std::size_t workBytes(const Level& p) {
    return Arena::bytesFor<Signer>() + Arena::bytesFor<Multiplier>(p.n()) +
           Arena::bytesFor<std::uint8_t>(p.bytes(p.v1 * p.o2)) +
           Arena::bytesFor<std::uint8_t>(p.bytes(p.o1 * p.o2)) +
           Arena::bytesFor<std::uint8_t>(p.bytes(p.o2 * p.o2));
  }

  Status sign(MutableBytes signature, Bytes digest, Bytes expandedKey) {
    const PrivateKeyParts key(p_, expandedKey);
    const CentralMap f(p_, key.centralMap);
    const MutableBytes seed = MutableBytes(s_.seed).first(digest.size());
    hash(p_, seed, {key.seed, digest});
    Drbg drbg(p_, seed);

    do {
      PQCPP_TRY(countAttempt());
      drbg.generate(x(Group::kVinegar));
    } while (!isSolvable(eliminateFirstLayer(f)));
    substituteVinegar(f);
    do {
      PQCPP_TRY(countAttempt());
      drbg.generate(s_.salt);
      hashToTarget(p_, equations(s_.y), digest, s_.salt);
      applyInverseOfS(key);
      add(equations(s_.y), equations(s_.vinegarTerms));
      s_.firstLayer.solve(field_, x(Group::kOil1), layer(s_.y, Group::kOil1));
    } while (!isSolvable(eliminateSecondLayer(f)));
    s_.secondLayer.solve(field_, x(Group::kOil2), layer(s_.y, Group::kOil2));
    applyInverseOfT(key);

    append(append(signature, Bytes(s_.x).first(p_.bytes(p_.n()))), s_.salt);
    ct::declassify(signature);  // The signature.
    return kOk;
  }

 private:
  /// The submitters' code gives up at the same count. An attempt fails once in 15 at worst.
  static constexpr std::size_t kMaxAttempts = 127;

  /// The blocks, by layer and by their numbers in the specification.
  struct CentralMap {
    Bytes firstF1, firstF2, f1, f2, f3, f5, f6;

    CentralMap(const Level& p, Bytes bytes) {
      const std::array blocks{&firstF1, &firstF2, &f1, &f2, &f3, &f5, &f6};
      for (std::size_t i = 0; i < blocks.size(); ++i)
        *blocks[i] = take(bytes, p.bytes(kCentralBlocks[i]));
    }
  };

  Status countAttempt() {
    return require(++attempts_ <= kMaxAttempts,
                   "the private key gives no signature; its central map is probably damaged");
  }

  static bool isSolvable(ct::Mask invertible) {
    // A singular system belongs to a vinegar vector or a salt that is dropped and never published.
    return invertible.declassify();
  }

  /// With the vinegar variables fixed, the first layer is linear in its oil variables.
  ct::Mask eliminateFirstLayer(const CentralMap& f) {
    prepare(Group::kVinegar);
    const MutableBytes matrix = zeros(matrix_.all(), p_.o1 * p_.o1);
    addTallProduct(matrix, f.firstF2, factors(Group::kVinegar));
    return s_.firstLayer.eliminate(field_, p_.o1, matrix);
  }

  /// The rest of what no salt changes.
  void substituteVinegar(const CentralMap& f) {
    const auto vinegar = factors(Group::kVinegar);
    zeros(s_.vinegarTerms, p_.m());
    addQuadraticForm(layer(s_.vinegarTerms, Group::kOil1), f.firstF1, vinegar, matrix_.all());
    addQuadraticForm(layer(s_.vinegarTerms, Group::kOil2), f.f1, vinegar, matrix_.all());
    addTallProduct(zeros(f2_.all(), p_.o1 * p_.o2), f.f2, vinegar);
    addTallProduct(zeros(f3_.all(), p_.o2 * p_.o2), f.f3, vinegar);
  }

  /// With the first oil variables fixed too, so is the second layer. Its constant terms go to y.
  ct::Mask eliminateSecondLayer(const CentralMap& f) {
    prepare(Group::kOil1);
    const auto oil = factors(Group::kOil1);
    addProduct(layer(s_.y, Group::kOil2), f2_.all(), oil);
    addQuadraticForm(layer(s_.y, Group::kOil2), f.f5, oil, matrix_.all());
    const MutableBytes matrix = matrix_.all().first(p_.bytes(p_.o2 * p_.o2));
    append(matrix, f3_.all());
    addTallProduct(matrix, f.f6, oil);
    return s_.secondLayer.eliminate(field_, p_.o2, matrix);
  }

  void applyInverseOfS(const PrivateKeyParts<Bytes>& key) {
    const auto room = factors(Group::kOil2);  // Not yet in use.
    field_.prepare(room, layer(s_.y, Group::kOil2));
    addProduct(layer(s_.y, Group::kOil1), key.s1, room);
  }

  void applyInverseOfT(const PrivateKeyParts<Bytes>& key) {
    prepare(Group::kOil2);
    addProduct(x(Group::kVinegar), key.t1AndT4, factors_.all().subspan(p_.v1, p_.m()));
    addProduct(x(Group::kOil1), key.t3, factors(Group::kOil2));
  }

  void prepare(Group group) { field_.prepare(factors(group), x(group)); }

  std::span<Multiplier> factors(Group group) {
    return factors_.all().subspan(p_.start(group), p_.size(group));
  }
  MutableBytes x(Group group) {
    return MutableBytes(s_.x).subspan(p_.bytes(p_.start(group)), p_.bytes(p_.size(group)));
  }
  MutableBytes equations(MutableBytes vector) const { return vector.first(p_.bytes(p_.m())); }
  MutableBytes layer(MutableBytes vector, Group oil) const {
    return vector.subspan(p_.bytes(p_.start(oil) - p_.v1), p_.bytes(p_.size(oil)));
  }
  MutableBytes zeros(MutableBytes room, std::size_t elements) const {
    std::ranges::fill(room.first(p_.bytes(elements)), 0);
    return room.first(p_.bytes(elements));
  }

  struct Secrets {
    multivariate::LinearSystem<kLargest.o2> firstLayer, secondLayer;
    ByteArray<kLargest.n()> x;  ///< The central map's input, and at last z.
    ByteArray<kLargest.m()> y;  ///< What is left of its output for the unknowns to give.
    ByteArray<kLargest.m()> vinegarTerms;
    ByteArray<kLargest.hashBytes> seed;
    ByteArray<kSaltBytes> salt;
  };

  Wiped<Secrets> s_;
  SecretArray<Multiplier> factors_;   ///< x, prepared.
  SecretArray<std::uint8_t> matrix_;  ///< A system, or the columns of a quadratic form.
  SecretArray<std::uint8_t> f2_;      ///< These two with the vinegar variables put in.
  SecretArray<std::uint8_t> f3_;
  const Level& p_;
  Field field_;
  std::size_t attempts_ = 0;
};

/// A vector for each variable, and an aligned end.
constexpr std::size_t verifyScratchBytes(const Level& p) {
  return (p.n() * p.bytes(p.m()) + Arena::kAlignment - 1) & ~(Arena::kAlignment - 1);
}

constexpr std::size_t verifyWorkBytes(const Level& p) {
  return Arena::bytesFor<Multiplier>(p.n()) + Arena::bytesFor<std::uint8_t>(verifyScratchBytes(p));
}

inline bool verifyDigest(Arena& work, const Level& p, Bytes signature, Bytes digest,
                         Bytes publicMap) {
  if (signature.size() != p.signatureBytes()) return false;
  const Arena::PublicScope scope(work);
  const std::span z = work.take<Multiplier>(p.n());
  const MutableBytes scratch = work.take<std::uint8_t>(verifyScratchBytes(p));
  Field(p.fieldBits).prepare(z, signature);

  ByteArray<kLargest.m()> sum{};
  const MutableBytes difference = MutableBytes(sum).first(p.bytes(p.m()));
  hashToTarget(p, difference, digest, signature.last(kSaltBytes));
  addQuadraticForm(difference, publicMap, z, scratch);
  return sum == decltype(sum){};
}

PQCPP_END_BACKEND
