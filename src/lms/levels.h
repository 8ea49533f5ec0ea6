// The types of a key's levels, and their text: "H10/W4,H5/W8", or "SHAKE256-192/H10/W4". A hash
// holds until the next one is named.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/merkle/spelling.h"
#include "core/stateful.h"
#include "core/status.h"
#include "lms/parameters.h"

namespace pqcpp::lms {

/// From the top down.
struct Levels {
  std::array<TreeType, kMaxLevels> types{};
  std::size_t count = 0;

  [[nodiscard]] std::span<const TreeType> all() const { return std::span(types).first(count); }

  /// Section 6.2.
  [[nodiscard]] std::size_t signatureBytes() const {
    std::size_t bytes = 4;
    for (const TreeType type : all()) bytes += type.publicKeyBytes() + type.signatureBytes();
    return bytes - types[0].publicKeyBytes();
  }

  Status read(std::string_view parameters) {
    merkle::Spelling text(parameters);
    text.skip("HSS");
    Hash hash = Hash::kSha256;
    do {
      PQCPP_TRY(require(count < kMaxLevels, "a key has at most 8 levels"));
      PQCPP_TRY(readLevel(text, types[count], hash));
      hash = types[count++].hash;
    } while (text.skip(","));
    return require(text.atEnd(), "a comma must separate the levels, as in H10/W4,H10/W4");
  }

  void writeName(KeyShape& shape) const {
    Hash hash = Hash::kSha256;
    for (std::size_t level = 0; level < count; ++level) {
      const TreeType type = types[level];
      if (level != 0) merkle::addToName(shape, ",");
      if (type.hash != hash)
        merkle::addToName(shape, kHashNames[static_cast<std::size_t>(type.hash)][0]);
      hash = type.hash;
      merkle::addToName(shape, kHeights[type.heightCode]);
      merkle::addToName(shape, kWidths[type.widthCode]);
    }
  }

 private:
  static constexpr std::array<std::string_view, 5> kHeights{"H5", "H10", "H15", "H20", "H25"};
  static constexpr std::array<std::string_view, 4> kWidths{"/W1", "/W2", "/W4", "/W8"};
  /// Ours, and then those within the RFCs' names.
  static constexpr std::array<std::array<std::string_view, 4>, 4> kHashNames{{
      {"SHA256/", "SHA256/256", "SHA256_M32", "SHA256_N32"},
      {"SHA256-192/", "SHA256/192", "SHA256_M24", "SHA256_N24"},
      {"SHAKE256/", "SHAKE256/256", "SHAKE_M32", "SHAKE_N32"},
      {"SHAKE256-192/", "SHAKE256/192", "SHAKE_M24", "SHAKE_N24"},
  }};

  /// The short names come last, since others begin with them.
  static std::optional<Hash> readHash(merkle::Spelling& text) {
    for (std::size_t spelling = 4; spelling-- != 0;) {
      for (std::size_t hash = 0; hash < kHashNames.size(); ++hash) {
        if (text.skip(kHashNames[hash][spelling])) return static_cast<Hash>(hash);
      }
    }
    return std::nullopt;
  }

  static bool readCode(merkle::Spelling& text, std::uint8_t& code,
                       std::span<const std::string_view> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      code = static_cast<std::uint8_t>(i);
      if (text.skip(names[i])) return !text.atDigit();
    }
    return false;
  }

  static Status readLevel(merkle::Spelling& text, TreeType& type, Hash before) {
    text.skip("LMS");
    const std::optional<Hash> named = readHash(text);
    type.hash = named.value_or(before);
    PQCPP_TRY(require(named ? !text.atDigit() : !text.skip("SHA"),
                      "the hash must be SHA256, SHA256-192, SHAKE256 or SHAKE256-192"));
    PQCPP_TRY(require(readCode(text, type.heightCode, kHeights),
                      "each level needs a height of H5, H10, H15, H20 or H25, as in H10/W4"));
    text.skip(",");  // Some write one between the RFCs' two names.
    text.skip("LMOTS");
    PQCPP_TRY(require(readHash(text).value_or(type.hash) == type.hash,
                      "a level's tree and its one-time keys must have the same hash"));
    return require(readCode(text, type.widthCode, kWidths),
                   "each level needs a width of W1, W2, W4 or W8 after its height, as in H10/W4");
  }
};

}  // namespace pqcpp::lms
