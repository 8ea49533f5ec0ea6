// The parties' check that x_j y_j = z_j for every S-box, where z_j = x_j^(2^e_j) + 1.
//
// They hold shares of random a_j, and of c = the sum of a_j y_j. Given challenges eps_j, they open
// alpha_j = a_j + eps_j x_j, and then v = c + the sum of (eps_j z_j + alpha_j y_j), which is zero
// for a true witness. A value is the sum of its shares, so the last party alone adds constants.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/aimer/aim3.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/field.h"
#include "kpqc/aimer/keys.h"
#include "kpqc/aimer/linear_map.h"
#include "kpqc/aimer/parameters.h"
#include "kpqc/aimer/seed_trees.h"
#include "kpqc/aimer/symmetric.h"
#include "kpqc/aimer/tapes.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

class Simulation {
 public:
  /// XOF(h1) is the first challenge: eps_0 ... eps_l, for each repetition in turn.
  Simulation(Arena& work, const PublicKey& key, Bytes h1)
      : key_(key),
        p_(key.p),
        field_(p_.n),
        challenges_(work.take<std::uint8_t>(challengeBytes(p_))),
        v_(newShares(work)) {
    keccak::hash(xof(p_), challenges_, {h1});
    const Slices rows(work, p_.n, p_.n);
    const Slices moreRows(work, p_.n, p_.n);
    for (std::size_t j = 0; j < 2 * p_.l; ++j) {
      a_[j] = LinearMap(work, p_.n);
      multiplyOut(a_[j], key.aim3.a(j), rows, moreRows);
    }
    for (std::size_t j = 0; j <= p_.l; ++j) {
      frobenius_[j] = LinearMap(work, p_.n);
      writePowers(rows, field_.frobenius(Element{{2}}, p_.exponents[j]));
      frobenius_[j].assign(rows);
      sboxes_[j] = {newShares(work), newShares(work), newShares(work), newShares(work)};
    }
  }

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<std::uint8_t>(challengeBytes(p)) + 2 * Slices::bytesTaken(p.n, p.n) +
           (2 * p.l + p.sboxes()) * LinearMap::bytesTaken(p.n) +
           (4 * p.sboxes() + 1) * Slices::bytesTaken(p.n, Group::maxParties(p));
  }

  /// Replaces a and c on each tape by that party's shares of alpha and v. A hidden party's tape is
  /// zero but for a, and stays as it is.
  void run(const Tapes& tapes, const HiddenParties& hidden) {
    Shares& last = sboxes_[p_.l];
    last.y.read(tapes.pt());  // It is y_l once ct is added.
    for (std::size_t j = 0; j < p_.l; ++j) sboxes_[j].y.read(tapes.y(j));
    for (std::size_t j = 0; j <= p_.l; ++j) sboxes_[j].alpha.read(tapes.a(j));
    v_.read(tapes.c());

    computeSboxValues(tapes.group(), hidden);
    for (std::size_t k = tapes.group().first; k < tapes.group().end; ++k)
      checkProducts(k, (k - tapes.group().first) * p_.parties());

    for (std::size_t j = 0; j <= p_.l; ++j) sboxes_[j].alpha.write(tapes.a(j));
    v_.write(tapes.v());
  }

 private:
  /// Of every party in a group, for one S-box.
  struct Shares {
    Slices x, y, z, alpha;
  };

  static_assert(Group::kMinParties % LinearMap::kStep == 0);

  static constexpr std::size_t challengeBytes(const Parameters& p) {
    return p.bytes(p.repetitions * p.sboxes());
  }

  Slices newShares(Arena& work) const { return {work, p_.n, Group::maxParties(p_)}; }

  static void multiplyOut(LinearMap& map, const FactoredMatrix& matrix, Slices rows,
                          Slices product) {
    matrix.writeFactor<FactoredMatrix::Side::kAbove>(rows);
    map.assign(rows);
    matrix.writeFactor<FactoredMatrix::Side::kBelow>(rows);
    product.clear();
    map.addImages(product, rows);
    map.assign(product);
  }

  /// The Frobenius map that sends X to g sends X^i to g^i.
  void writePowers(Slices powers, const Element& g) const {
    constexpr std::size_t kStep = Slices::kStep;
    powers.clear();
    Element power = kOne;
    for (std::size_t i = 0; i < kStep; ++i, power = field_.product(power, g)) powers.add(i, power);
    for (std::size_t i = kStep; i < powers.size(); i += kStep)
      field_.addProducts(powers.part(i, kStep),
                         std::array{Field::Term{power, powers.part(i - kStep, kStep)}});
  }

  /// Shares of every x_j and z_j, and of y_l. In a short group, the spare lanes hold old shares.
  void computeSboxValues(Group group, const HiddenParties& hidden) {
    const auto addConstant = [&](Slices shares, const Element& constant) {
      const std::size_t last = p_.parties() - 1;
      for (std::size_t k = group.first; k < group.end; ++k) {
        if (!hidden.contains(k, last))
          shares.add((k - group.first) * p_.parties() + last, constant);
      }
    };
    const std::size_t lanes = roundUp(group.size() * p_.parties(), LinearMap::kStep);
    const auto addImages = [&](Slices sum, const LinearMap& map, Slices shares) {
      map.addImages(sum, shares.part(0, lanes));
    };

    for (std::size_t j = 0; j <= p_.l; ++j) {
      sboxes_[j].x.clear();
      sboxes_[j].z.clear();
      addConstant(sboxes_[j].x, key_.aim3.b(j));
      addConstant(sboxes_[j].z, kOne);
    }
    const Shares& last = sboxes_[p_.l];
    for (std::size_t j = 0; j < p_.l; ++j) {
      addImages(sboxes_[j].x, a_[j], last.y);
      addImages(last.x, a_[p_.l + j], sboxes_[j].y);
    }
    addConstant(last.y, key_.ct());
    for (std::size_t j = 0; j <= p_.l; ++j) addImages(sboxes_[j].z, frobenius_[j], sboxes_[j].x);
  }

  /// Shares of alpha and v in repetition k, whose parties begin at `lane`.
  void checkProducts(std::size_t k, std::size_t lane) {
    const auto own = [&](Slices shares) { return shares.part(lane, p_.parties()); };
    Bytes challenges = challenges_.subspan(p_.bytes(k * p_.sboxes()));
    std::array<Field::Term, 2 * kMaxSboxes> termsOfV;
    for (std::size_t j = 0; j <= p_.l; ++j) {
      const Shares& sbox = sboxes_[j];
      const Element eps = Element::from(take(challenges, p_.bytes()));
      field_.addProducts(own(sbox.alpha), std::array{Field::Term{eps, own(sbox.x)}});
      termsOfV[2 * j] = {eps, own(sbox.z)};
      termsOfV[2 * j + 1] = {own(sbox.alpha).sum(), own(sbox.y)};
    }
    field_.addProducts(own(v_), std::span(termsOfV).first(2 * p_.sboxes()));
  }

  const PublicKey& key_;
  const Parameters& p_;
  Field field_;
  MutableBytes challenges_;
  Slices v_;
  std::array<Shares, kMaxSboxes> sboxes_;
  std::array<LinearMap, 2 * (kMaxSboxes - 1)> a_;
  std::array<LinearMap, kMaxSboxes> frobenius_;
};

PQCPP_END_BACKEND
