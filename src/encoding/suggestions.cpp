// What to say of a name that was not found. Only look-up by name links this.
#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <utility>

#include "encoding/names.h"

namespace pqcpp {
namespace {

bool beginsWith(std::string_view name, std::string_view start) {
  for (int c = nextCharacter(start); c >= 0; c = nextCharacter(start)) {
    if (c != nextCharacter(name)) return false;
  }
  return true;
}

std::vector<int> normalise(std::string_view name) {
  std::vector<int> characters;
  for (int c = nextCharacter(name); c >= 0; c = nextCharacter(name)) characters.push_back(c);
  return characters;
}

std::size_t editDistance(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const int c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best =
          std::min({diagonal + (c == b[j] ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string> nearestNames(std::string_view name,
                                      const std::vector<std::string>& known) {
  const std::vector<int> typed = normalise(name.substr(0, kLongestName));
  std::multimap<std::size_t, std::string> byDistance;
  for (const std::string& candidate : known) {
    // A name that begins with what was typed is nearest, however much longer it is.
    const std::vector<int> full = normalise(candidate);
    const bool isPrefix = std::ranges::mismatch(typed, full).in1 == typed.end();
    byDistance.emplace(isPrefix ? 0 : editDistance(typed, full), candidate);
  }
  std::vector<std::string> nearest;
  for (const auto& [distance, candidate] : byDistance) {
    if (nearest.size() < 3) nearest.push_back(candidate);
  }
  return nearest;
}

std::string reasonForAbsence(std::string_view name) {
  for (const std::string_view composite : {"MLKEM768-RSA", "MLKEM1024-RSA", "MLKEM1024-X448"}) {
    if (beginsWith(name, composite))
      return "; pqcpp has composite ML-KEM with X25519 or ECDH, but not with RSA or X448";
  }
  if (beginsWith(name, "MLDSA87-Ed448")) return "; pqcpp has no Ed448, as Crypto++ has none";
  if (!beginsWith(name, "FN-DSA")) return "";
  return "; the standard for FN-DSA (FIPS 206) is not final, and Falcon-512 and Falcon-1024 are "
         "another version, whose keys and signatures will not work with it";
}

}  // namespace pqcpp
