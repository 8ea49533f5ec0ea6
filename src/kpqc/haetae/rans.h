// Entropy coding by range asymmetric numeral systems (Duda, arXiv:1311.2540), a byte at a time.
// Its time depends on the symbols, which must be public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include "common/base/bytes.h"
#include "common/base/compiler.h"

namespace pqcpp::haetae::rans {

inline constexpr int kSlotBits = 10;
inline constexpr std::uint32_t kSlots = 1U << kSlotBits;
/// Between symbols, the state lies in [kLowestState, 256 kLowestState).
inline constexpr std::uint32_t kLowestState = 1U << 23;
inline constexpr std::size_t kStateBytes = 4;

/// Symbols 0, 1, ..., each of which owns as many of the slots as its frequency.
struct Alphabet {
  static constexpr int kReciprocalBits = 41;

  struct Symbol {
    std::uint64_t reciprocal;  ///< 2^41 / frequency, rounded up: exact for x < 2^21 frequency.
    std::uint32_t frequency;
    std::uint32_t firstSlot;
  };
  struct Slot {
    std::uint16_t frequency;
    std::uint16_t rankAndSymbol;  ///< 64 times its place among the symbol's slots, and the symbol.
  };

  consteval Alphabet(std::initializer_list<std::uint32_t> frequencies) {
    std::uint32_t next = 0;
    for (const std::uint32_t f : frequencies) {
      symbols[size] = {((std::uint64_t{1} << kReciprocalBits) + f - 1) / f, f, next};
      for (std::uint32_t rank = 0; rank < f; ++rank)
        slots[next++] = {static_cast<std::uint16_t>(f),
                         static_cast<std::uint16_t>(64 * rank + size)};
      ++size;
    }
    if (next != kSlots) trap();
  }

  std::uint32_t size = 0;
  std::array<Symbol, 33> symbols{};
  std::array<Slot, kSlots> slots{};
};

/// Takes symbols last first, and fills its room from the end.
class Encoder {
 public:
  /// The room holds at least a state.
  Encoder(const Alphabet& alphabet, MutableBytes room)
      : alphabet_(alphabet), room_(room), start_(room.size()) {}

  /// Fails if that is no symbol, or the room is full.
  [[nodiscard]] PQCPP_INLINE bool putBefore(std::int32_t symbol) {
    if (static_cast<std::uint32_t>(symbol) >= alphabet_.size) return false;
    const Alphabet::Symbol& s = alphabet_.symbols[static_cast<std::size_t>(symbol)];
    for (; state_ >= s.frequency * (kLowestState / kSlots * 256); state_ >>= 8) {
      if (start_ == kStateBytes) return false;
      room_[--start_] = static_cast<std::uint8_t>(state_);
    }
    const auto quotient =
        static_cast<std::uint32_t>(state_ * s.reciprocal >> Alphabet::kReciprocalBits);
    state_ += quotient * (kSlots - s.frequency) + s.firstSlot;
    return true;
  }

  /// The whole stream, in the room.
  Bytes finish() {
    const MutableBytes stream = room_.subspan(start_ - kStateBytes);
    storeLittleEndian<kStateBytes>(stream.data(), state_);
    return stream;
  }

 private:
  const Alphabet& alphabet_;
  MutableBytes room_;
  std::size_t start_;
  std::uint32_t state_ = kLowestState;
};

/// Gives symbols for any input. They mean nothing unless isComplete() holds after the last.
class Decoder {
 public:
  /// Empty unless the stream begins with a state.
  PQCPP_INLINE static std::optional<Decoder> open(const Alphabet& alphabet, Bytes stream) {
    if (stream.size() < kStateBytes) return std::nullopt;
    const auto state = static_cast<std::uint32_t>(loadLittleEndian<kStateBytes>(stream.data()));
    if (state < kLowestState || state >= 256 * kLowestState) return std::nullopt;
    return Decoder(alphabet, stream, state);
  }

  PQCPP_INLINE std::int32_t next() {
    const Alphabet::Slot slot = alphabet_->slots[state_ % kSlots];
    state_ = state_ / kSlots * slot.frequency + slot.rankAndSymbol / 64U;
    // That is at least 2^13, so two bytes restore it. The first is needed too often to branch on.
    const std::uint32_t isLow = (state_ - kLowestState) >> 31;
    state_ = state_ << (8 * isLow) | (peek() & (0U - isLow));
    position_ += isLow;
    if (state_ < kLowestState) [[unlikely]] {
      state_ = state_ << 8 | peek();
      ++position_;
    }
    return slot.rankAndSymbol % 64;
  }

  /// Whether the stream is exactly what an Encoder makes of the symbols so far.
  [[nodiscard]] bool isComplete() const {
    return state_ == kLowestState && position_ == stream_.size();
  }

 private:
  Decoder(const Alphabet& alphabet, Bytes stream, std::uint32_t state)
      : alphabet_(&alphabet), stream_(stream), state_(state) {}

  [[nodiscard]] PQCPP_INLINE std::uint32_t peek() const {
    return position_ < stream_.size() ? stream_[position_] : 0;
  }

  const Alphabet* alphabet_;
  Bytes stream_;
  std::size_t position_ = kStateBytes;  ///< It runs on past the end of a stream that is cut short.
  std::uint32_t state_;
};

}  // namespace pqcpp::haetae::rans
