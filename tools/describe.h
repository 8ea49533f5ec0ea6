// A scheme's facts as text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/scheme.h"

namespace pqcpp::tools {

inline bool isKem(const CryptoPP::PQC::Scheme& scheme) {
  return scheme.Kind() == CryptoPP::PQC::SchemeKind::KEM;
}
inline std::string_view kindOf(const CryptoPP::PQC::Scheme& scheme) {
  return isKem(scheme) ? "KEM" : "Signature";
}

inline std::string_view statusOf(const CryptoPP::PQC::Scheme& scheme) {
  constexpr std::array<std::string_view, 5> kNames{"Standard", "Draft", "Legacy", "Weakened",
                                                   "Broken"};
  return kNames.at(static_cast<std::size_t>(scheme.Status()));
}

/// Of a ciphertext, or of the longest signature.
inline std::size_t outputBytesOf(const CryptoPP::PQC::Scheme& scheme) {
  return isKem(scheme) ? scheme.CiphertextLength() : scheme.SignatureLength();
}

/// Of a table's first column, whose heading has at most nine letters.
inline int nameWidthOf(const std::vector<CryptoPP::PQC::Scheme>& schemes) {
  std::size_t longest = 9;
  for (const auto& scheme : schemes) longest = std::max(longest, scheme.Name().size());
  return static_cast<int>(longest) + 1;
}

inline std::string dottedOf(const CryptoPP::OID& oid) {
  std::string dotted;
  for (const auto arc : oid.GetValues())
    dotted.append(dotted.empty() ? "" : ".").append(std::to_string(arc));
  return dotted;
}

}  // namespace pqcpp::tools
