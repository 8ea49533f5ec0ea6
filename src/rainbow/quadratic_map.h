// m quadratic forms in n variables, and their composition with S and T.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/multivariate/field.h"
#include "common/multivariate/quadratic_forms.h"
#include "common/multivariate/vectors.h"
#include "common/simd/octets.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "rainbow/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::rainbow)

using multivariate::Field;
using multivariate::Multiplier;
using multivariate::QuadraticForms;
using simd::Octets;

/// A view of a map in the form of a classic public key, with the equations of both layers.
class QuadraticMap {
 public:
  QuadraticMap(const Level& p, MutableBytes bytes) : p_(p), forms_(p.n(), p.bytes(p.m()), bytes) {}

  /// The most that mixEquations() or shear() takes: the entries of a matrix, and a column of
  /// operands. The vinegar variables' shear has the largest of both.
  static constexpr std::size_t workBytes(const Level& p) {
    return Arena::bytesFor<Multiplier>(p.v1 * p.m()) + Arena::bytesFor<simd::SplitOctets>(p.v1);
  }

  /// These move a block from or to the start of a string, and remove it from that string.
  void readBlock(Block block, Bytes& in) {
    forEachVector(block, [&](MutableBytes vector) { append(vector, take(in, vector.size())); });
  }
  void writeBlock(Block block, MutableBytes& out) {
    forEachVector(block, [&](Bytes vector) { out = append(out, vector); });
  }

  /// Q becomes S Q: the first layer's equations gain S1 times those of the second.
  void mixEquations(Arena& work, Bytes s1) {
    const Field field(p_.fieldBits);
    SecretArray<Multiplier> factors(work, p_.o1 * p_.o2);  // S1, by rows.
    for (std::size_t i = 0; i < p_.o1; ++i) {
      for (std::size_t j = 0; j < p_.o2; ++j)
        factors.all()[i * p_.o2 + j] = field.prepare(field.get(s1.data(), j * p_.o1 + i));
    }
    // A lane takes an equation's coefficient of one monomial, so that all have the same factor.
    Wiped<ByteArray<Octets::kWidth>> lanes;
    SecretArray<simd::SplitOctets> secondLayer(work, p_.o2);
    const std::size_t width = p_.bytes(p_.m());
    std::uint8_t* const all = forms_.at(0, 0);
    const std::size_t monomials = triangle(p_.n());
    for (std::size_t first = 0; first < monomials; first += Octets::kWidth) {
      const std::size_t count = std::min(Octets::kWidth, monomials - first);
      std::uint8_t* const vectors = all + first * width;
      for (std::size_t j = 0, o1 = p_.o1; j < p_.o2; ++j) {
        for (std::size_t k = 0; k < count; ++k) lanes[k] = field.get(vectors + k * width, o1 + j);
        secondLayer.all()[j] = split(Octets::load(lanes.data()));
      }
      for (std::size_t i = 0; i < p_.o1; ++i) {
        multivariate::dot(&factors.all()[i * p_.o2], secondLayer.all().data(), p_.o2)
            .store(lanes.data());
        for (std::size_t k = 0; k < count; ++k) field.add(vectors + k * width, i, lanes[k]);
      }
    }
  }

  /// Substitutes a + M b for the variables a of `group`, b being all the variables after them.
  /// This is its own inverse. T is two such shears: see keys.h.
  void shear(Arena& work, Group group, Bytes m) {
    const std::size_t size = p_.size(group);
    SecretArray<Multiplier> factors(work, size * (p_.n() - p_.start(group) - size));
    Field(p_.fieldBits).prepare(factors.all(), m);
    SecretArray<simd::SplitOctets> operands(work, size);
    forms_.shear(p_.start(group), factors.all(), operands.all());
  }

 private:
  template <class Visit>
  void forEachVector(Block block, const Visit& visit) {
    const std::size_t offset = p_.bytes(p_.start(block.layer) - p_.v1);
    const std::size_t size = p_.bytes(p_.size(block.layer));
    const std::size_t firstColumn = p_.start(block.column);
    for (std::size_t i = p_.start(block.row); i < p_.start(block.row) + p_.size(block.row); ++i) {
      for (std::size_t j = std::max(i, firstColumn); j < firstColumn + p_.size(block.column); ++j)
        visit(MutableBytes(forms_.at(i, j) + offset, size));
    }
  }

  Level p_;
  QuadraticForms forms_;
};

PQCPP_END_BACKEND
