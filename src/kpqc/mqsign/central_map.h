// The central map F = F_V + F_OV (section 2.2). It has no term in two oil variables.
//
// MQRR stores F_V as quadratic forms in the vinegar variables. MQLR stores v linear forms L_j, by
// variable and then by j, and equation k of its F_V is the sum over i of x_i L_(i+k mod v)(x).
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
#include "common/simd/target.h"
#include "kpqc/mqsign/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::mqsign)

using multivariate::Multiplier;

inline constexpr multivariate::Field kField(8);

class CentralMap {
 public:
  CentralMap(const Parameters& p, const PrivateKeyParts<Bytes>& key)
      : p_(p), vinegarTerms_(key.vinegarTerms), mixedTerms_(key.mixedTerms) {}

  /// Adds F to o forms in all the variables.
  void addTo(const multivariate::QuadraticForms& forms) const {
    Bytes vinegarTerms = vinegarTerms_;
    Bytes mixedTerms = mixedTerms_;
    Rotations lines(p_);
    for (std::size_t i = 0; i < p_.v; ++i) {
      if (p_.variant == Variant::kRandom) {
        addAt(forms.at(i, i), take(vinegarTerms, (p_.v - i) * p_.o));
      } else {
        lines.assign(take(vinegarTerms, p_.v));
        for (std::size_t j = 0; j < p_.v; ++j) addAt(forms.at(i, j), lines.from(j));
      }
      addAt(forms.at(i, p_.v), take(mixedTerms, p_.o * p_.o));
    }
  }

  /// R, by columns: with these vinegar values, F_OV is the linear map R of the oil variables.
  void writeOilMatrix(MutableBytes r, std::span<const Multiplier> vinegar) const {
    std::ranges::fill(r, 0);
    multivariate::addTallProduct(r, mixedTerms_, vinegar);
  }

  /// sum += F_V of these values. `scratch` has v o bytes.
  void addVinegarTerms(MutableBytes sum, std::span<const Multiplier> vinegar,
                       MutableBytes scratch) const {
    if (p_.variant == Variant::kRandom)
      return multivariate::addQuadraticForm(sum, vinegarTerms_, vinegar, scratch);

    const MutableBytes values = scratch.first(p_.v);
    std::ranges::fill(values, 0);
    multivariate::addProduct(values, vinegarTerms_, vinegar);
    Rotations lines(p_);
    lines.assign(values);
    for (std::size_t i = 0; i < p_.v; ++i)
      multivariate::addMultiple(sum, vinegar[i], lines.from(i));
  }

 private:
  /// A vector of v elements, read round from any of them.
  class Rotations {
   public:
    explicit Rotations(const Parameters& p) : o_(p.o) {}

    void assign(Bytes vector) { append(append(elements_, vector), vector.first(o_)); }
    [[nodiscard]] Bytes from(std::size_t first) const {
      return Bytes(elements_).subspan(first, o_);
    }

   private:
    Wiped<ByteArray<kMaxVinegar + kMaxOil>> elements_;
    std::size_t o_;
  };

  static void addAt(std::uint8_t* sum, Bytes vector) {
    multivariate::add({sum, vector.size()}, vector);
  }

  const Parameters& p_;
  Bytes vinegarTerms_;
  Bytes mixedTerms_;
};

PQCPP_END_BACKEND
