// The names and OIDs of all sets, copied out of their tables at compile time. A typed key names
// another scheme in an error with these, and so links nothing of it.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "api/lookup.h"
#include "rows.h"  // Generated from the list in cmake/Families.cmake.

namespace pqcpp {
namespace {

/// Each entry is a name and an OID's contents, each after a byte of its length. An OID under the
/// project's arc is without that arc, and has this bit in its length. Every program holds them all.
constexpr std::uint8_t kIsUnderOurArc = 0x80;

template <class Put>
constexpr void writeEntry(const Put& put, std::string_view name, const Oid& oid) {
  put(name.size());
  for (const char c : name) put(static_cast<std::size_t>(c));
  const bool isOurs = oid.isUnder(kProjectArc);
  const Bytes digits = oid.contents().subspan(isOurs ? kProjectArc.contents().size() : 0);
  put(digits.size() | (isOurs ? kIsUnderOurArc : 0U));
  for (const std::uint8_t digit : digits) put(digit);
}

template <class Put>
constexpr void writeCatalogue(const Put& put) {
  const auto writeTable = [&](const auto& table) {
    for (const auto& set : table) {
      writeEntry(put, set.info.name, set.info.oid);
      if (set.info.alias) writeEntry(put, set.info.name, set.info.alias->oid);
    }
  };
  [&](const auto&... tables) { (writeTable(tables), ...); }(PQCPP_BUILT_ROWS);
}

constexpr std::size_t kCatalogueBytes = [] {
  std::size_t size = 0;
  writeCatalogue([&](std::size_t /*byte*/) { ++size; });
  return size;
}();

constexpr auto kCatalogue = [] {
  ByteArray<kCatalogueBytes> bytes{};
  std::size_t size = 0;
  writeCatalogue([&](std::size_t byte) { bytes[size++] = static_cast<std::uint8_t>(byte); });
  return bytes;
}();

}  // namespace

std::string_view nameOfSchemeWith(Bytes oid) {
  for (Bytes rest = kCatalogue; !rest.empty();) {
    const std::size_t nameBytes = take(rest, 1).front();
    const Bytes name = take(rest, nameBytes);
    const std::size_t length = take(rest, 1).front();
    const Bytes arc = (length & kIsUnderOurArc) != 0 ? kProjectArc.contents() : Bytes();
    const Bytes digits = take(rest, length % kIsUnderOurArc);
    if (oid.size() == arc.size() + digits.size() &&
        std::ranges::equal(oid.first(arc.size()), arc) &&
        std::ranges::equal(oid.last(digits.size()), digits)) {
      return {reinterpret_cast<const char*>(name.data()), name.size()};
    }
  }
  return {};
}

std::string describeOmittedFamilies() {
  constexpr std::string_view kOmitted = PQCPP_OMITTED_FAMILIES;
  return kOmitted.empty() ? ""
                          : "; PQCPP_FAMILIES left out of this build: " + std::string(kOmitted);
}

}  // namespace pqcpp
