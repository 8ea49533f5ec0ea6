// What each party draws from its seed: a commitment to that seed, and its shares.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/parameters.h"
#include "kpqc/aimer/seed_trees.h"
#include "kpqc/aimer/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

/// Consecutive repetitions, whose parties are worked on together.
struct Group {
  /// It has at least this many parties, enough for the widest vector of bytes, unless it is the
  /// last.
  static constexpr std::size_t kMinParties = 64;

  std::size_t first, end;

  static constexpr std::size_t maxSize(const Parameters& p) {
    return std::max<std::size_t>(1, kMinParties >> p.depth);
  }
  static constexpr std::size_t maxParties(const Parameters& p) { return maxSize(p) * p.parties(); }

  [[nodiscard]] std::size_t size() const { return end - first; }
};

template <class Visit>
void forEachGroup(const Parameters& p, const Visit& visit) {
  for (std::size_t first = 0; first < p.repetitions; first += Group::maxSize(p))
    visit(Group{first, std::min(first + Group::maxSize(p), p.repetitions)});
}

/// A view of the tapes of a group, with a row for each party. A tape is the commitment, and then
/// shares of pt, y_0 ... y_(l-1), a_0 ... a_l and c.
class Tapes {
 public:
  Tapes(const Parameters& p, Group group, MutableBytes room)
      : p_(p),
        group_(group),
        rows_(rowsOf(room, group.size() * p.parties(), p.bytes(elements(p)))) {}

  static constexpr std::size_t bytesFor(const Parameters& p, std::size_t repetitions) {
    return repetitions * p.parties() * p.bytes(elements(p));
  }

  [[nodiscard]] Group group() const { return group_; }

  /// Those of some of its repetitions, or of one.
  [[nodiscard]] Tapes of(Group part) const {
    const std::size_t row = (part.first - group_.first) * p_.parties();
    return {p_, part, {rows_[row].data(), bytesFor(p_, part.size())}};
  }
  [[nodiscard]] Tapes of(std::size_t k) const { return of({k, k + 1}); }

  [[nodiscard]] MutableRows commitments() const { return columns(0, 2); }
  [[nodiscard]] MutableRows pt() const { return columns(2); }
  [[nodiscard]] MutableRows y(std::size_t j) const { return columns(3 + j); }
  [[nodiscard]] MutableRows a(std::size_t j) const { return columns(3 + p_.l + j); }
  [[nodiscard]] MutableRows c() const { return columns(elements(p_) - 1); }

  // The simulation leaves each party's broadcast in the place of its a and c.
  [[nodiscard]] MutableRows alphas() const { return columns(3 + p_.l, p_.sboxes()); }
  [[nodiscard]] MutableRows v() const { return c(); }

  /// A hidden party's tape becomes zero.
  void draw(keccak::Batch& batch, const SeedTrees& trees, Bytes salt,
            const HiddenParties& hidden) const {
    SeedExpander expander(batch, p_, kTapeDomain, salt);
    keccak::Batch::Job last{};
    std::size_t row = 0;
    for (std::size_t k = group_.first; k < group_.end; ++k) {
      for (std::size_t i = 0; i < p_.parties(); ++i, ++row) {
        if (hidden.contains(k, i)) {
          std::ranges::fill(rows_[row], 0);
        } else {
          last = expander.add(rows_[row], k, i, trees.leaf(k, i));
        }
      }
    }
    batch.await(last);  // All take equally long, so the others are done by then.
  }

  /// Adds one repetition's corrections to the shares of its last party.
  void correct(Bytes corrections) const {
    const std::size_t last = p_.parties() - 1;
    xorInto(columns(2, 1 + p_.l)[last], corrections);
    xorInto(c()[last], corrections.last(p_.bytes()));
  }

 private:
  static constexpr std::size_t elements(const Parameters& p) { return 2 * p.l + 5; }

  [[nodiscard]] MutableRows columns(std::size_t first, std::size_t count = 1) const {
    return rows_.columns(p_.bytes(first), p_.bytes(count));
  }

  const Parameters& p_;
  Group group_;
  MutableRows rows_;
};

/// Of one element in each row.
inline Element sumOf(Rows shares) {
  Element sum;
  for (std::size_t w = 0; w < shares.bytes / 8; ++w) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < shares.count; ++i) word ^= loadLittleEndian(&shares[i][8 * w]);
    sum.words[w] = word;
  }
  return sum;
}

/// Copies the rows, one after another, to the start of `out`, and returns the rest of it.
inline MutableBytes appendRows(MutableBytes out, Rows rows) {
  for (std::size_t i = 0; i < rows.count; ++i) out = append(out, rows[i]);
  return out;
}

PQCPP_END_BACKEND
