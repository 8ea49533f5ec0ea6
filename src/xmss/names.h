// The names of the parameter sets: "SHA2_10_256" in XMSS, and "SHA2_20/2_256" in XMSS^MT.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/merkle/spelling.h"
#include "core/stateful.h"
#include "core/status.h"
#include "xmss/parameters.h"

namespace pqcpp::xmss {

inline void writeName(KeyShape& shape, const Parameters& p) {
  for (const std::string_view part : {p.hash.before, p.layers.name, p.hash.after})
    merkle::addToName(shape, part);
}

inline std::optional<Parameters> withName(const ParameterSet& scheme, std::string_view name) {
  for (std::uint32_t code = 1; const std::optional<Parameters> p = scheme.withCode(code); ++code) {
    merkle::Spelling text(name);
    text.skip(scheme.info.name);
    if (text.skip(p->hash.before) && text.skip(p->layers.name) && text.skip(p->hash.after) &&
        text.atEnd()) {
      return p;
    }
  }
  return std::nullopt;
}

/// For a name that is none of that scheme's.
inline Status refuseName(const ParameterSet& scheme, std::string_view name) {
  if (withName(kXmssSets[0], name)) return malformed("that is a set of XMSS, which has one tree");
  if (withName(kXmssSets[1], name)) return malformed("that is a set of XMSSMT, which has layers");
  if (scheme.layers.front().count == 1) {
    return malformed(
        "the parameters must be SHA2_h_n (n = 192, 256 or 512), SHAKE256_h_n (192 or 256) or "
        "SHAKE_h_n (256 or 512), with a height h of 10, 16 or 20, as in SHA2_10_256");
  }
  return malformed(
      "the parameters must be SHA2_h/d_n (n = 192, 256 or 512), SHAKE256_h/d_n (192 or 256) or "
      "SHAKE_h/d_n (256 or 512), where h/d is 20/2, 20/4, 40/2, 40/4, 40/8, 60/3, 60/6 or 60/12, "
      "as in SHA2_20/2_256");
}

}  // namespace pqcpp::xmss
