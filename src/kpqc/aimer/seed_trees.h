// The parties' seeds: a binary tree for each repetition. Node 1 is the root, nodes 2i and 2i + 1
// come from node i, and party i has node N + i.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/aimer/parameters.h"
#include "kpqc/aimer/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

/// In each repetition, the party that is not known. The signer knows them all.
class HiddenParties {
 public:
  HiddenParties() = default;

  /// The second challenge.
  HiddenParties(Arena& work, const Parameters& p, Bytes h2)
      : parties_(work.take<std::uint8_t>(p.repetitions)) {
    keccak::hash(xof(p), parties_, {h2});
    for (std::uint8_t& party : parties_) party &= static_cast<std::uint8_t>(p.parties() - 1);
  }

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<std::uint8_t>(p.repetitions);
  }

  std::size_t operator[](std::size_t repetition) const { return parties_[repetition]; }

  /// With a height, whether it is among the 2^height parties of the subtree number `index`.
  [[nodiscard]] bool contains(std::size_t repetition, std::size_t index,
                              std::size_t height = 0) const {
    return !parties_.empty() && (*this)[repetition] >> height == index;
  }

 private:
  MutableBytes parties_;
};

class SeedTrees {
 public:
  SeedTrees(Arena& work, const Parameters& p) : p_(p), nodes_(work.take<std::uint8_t>(size(p))) {}

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<std::uint8_t>(size(p));
  }

  [[nodiscard]] MutableBytes root(std::size_t k) const { return nodes(k, 1); }
  [[nodiscard]] Bytes leaf(std::size_t k, std::size_t party) const {
    return nodes(k, p_.parties() + party);
  }

  /// These two move the siblings of the path from a leaf upward, which give every other leaf.
  void writeSiblings(MutableBytes out, std::size_t k, std::size_t party) const {
    for (std::size_t i = p_.parties() + party; i != 1; i /= 2) out = append(out, nodes(k, i ^ 1));
  }
  void readSiblings(Bytes in, std::size_t k, std::size_t party) {
    for (std::size_t i = p_.parties() + party; i != 1; i /= 2)
      append(nodes(k, i ^ 1), take(in, p_.bytes()));
  }

  /// Derives the children of every inner node that is not above a hidden party.
  void expand(keccak::Batch& batch, Bytes salt, const HiddenParties& hidden) {
    SeedExpander expander(batch, p_, kTreeDomain, salt);
    for (std::size_t height = p_.depth; height != 0; --height) {
      const std::size_t first = p_.parties() >> height;
      for (std::size_t k = 0; k < p_.repetitions; ++k) {
        for (std::size_t i = first; i < 2 * first; ++i) {
          if (!hidden.contains(k, i - first, height))
            expander.add(nodes(k, 2 * i, 2), k, i, nodes(k, i));
        }
      }
      batch.finish();
    }
  }

 private:
  static constexpr std::size_t size(const Parameters& p) {
    return p.bytes(p.repetitions * 2 * p.parties());
  }

  [[nodiscard]] MutableBytes nodes(std::size_t k, std::size_t first, std::size_t count = 1) const {
    return nodes_.subspan(p_.bytes(k * 2 * p_.parties() + first), p_.bytes(count));
  }

  const Parameters& p_;
  MutableBytes nodes_;
};

PQCPP_END_BACKEND
