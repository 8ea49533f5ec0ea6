// The rules of a path whose names and signatures fit (RFC 5280, sections 6.1 and 6.3).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocols/x509/subject_key.h"

namespace pqcpp::x509 {

/// VerifyOptions, with the time settled.
struct Demands {
  PKIX::Time time;
  std::span<const PKIX::CRL> lists;
  Bytes host;     ///< A GeneralName, or empty.
  Bytes purpose;  ///< The contents of an OID, or empty.
  std::span<const PKIX::KeyUsage> usages;
};

/// From the certificate under test to its anchor.
using Path = std::vector<PKIX::Certificate>;

/// The first rule that path[depth] fails.
std::optional<Fault> faultInPath(const Path& path, std::size_t depth, const Demands& demands);

/// An identifier that is absent fits any.
inline bool keyIdsFit(Bytes authority, Bytes subject) {
  return authority.empty() || subject.empty() || same(authority, subject);
}

}  // namespace pqcpp::x509
