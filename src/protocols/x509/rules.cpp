#include "protocols/x509/rules.h"

#include <algorithm>

#include "encoding/names.h"
#include "protocols/x509/alt_names.h"

namespace pqcpp::x509 {
namespace {

using PKIX::FormatTime;
using PKIX::KeyUsage;
using PKIX::Rule;

std::optional<Fault> validityFault(const PKIX::Certificate& certificate, PKIX::Time time) {
  if (time < certificate.GetNotBefore())
    return Fault{Rule::NotBefore,
                 "it is not yet valid: it begins at " + FormatTime(certificate.GetNotBefore())};
  if (time > certificate.GetNotAfter())
    return Fault{Rule::NotAfter, "it expired at " + FormatTime(certificate.GetNotAfter())};
  return kNoFault;
}

/// Steps 6.1.4 (o) and 6.1.5 (f).
std::optional<Fault> extensionFault(const Extensions& extensions) {
  if (extensions.unenforced != nullptr)
    return Fault{Rule::Constraint, std::string("it has the extension ") + extensions.unenforced +
                                       ", a constraint that pqcpp does not enforce"};
  if (!extensions.unknownCritical.empty())
    return Fault{Rule::CriticalExtension,
                 "it has the unknown critical extension " + dottedOf(extensions.unknownCritical)};
  return kNoFault;
}

/// RFC 9881 and RFC 9935, section 5 of each. RFC 9909 and RFC 9802 agree with the first.
KeyUsages possibleUsages(KeyKind kind) {
  using enum KeyUsage;
  if (kind == KeyKind::kClassical) return ~KeyUsages();
  return kind == KeyKind::kKem ? usagesOf({KeyEncipherment})
                               : usagesOf({DigitalSignature, NonRepudiation, KeyCertSign, CRLSign});
}

/// The key must have one of the usages that are wanted, if any are.
std::optional<Fault> keyFault(const PKIX::Certificate& certificate,
                              std::span<const KeyUsage> wanted) {
  KeyKind kind{};
  try {
    kind = checkKey(certificate.GetPublicKeyInfo());
  } catch (const encoding::Error& error) {
    return Fault{Rule::Algorithm, std::string("its key is refused: ") + error.what()};
  }
  const KeyUsages usages =
      Access::fields(certificate).extensions.keyUsage.value_or(possibleUsages(kind));
  if ((usages & ~possibleUsages(kind)).any() || usages.none())
    return Fault{Rule::KeyUsage, "its key usage (" + join(certificate.KeyUsageNames()) +
                                     ") does not fit " + certificate.KeyAlgorithmName()};
  if (kind == KeyKind::kKem && certificate.IsCA())
    return Fault{Rule::BasicConstraints, "its basic constraints say CA, but its key is a KEM's"};
  const auto isAllowed = [&](KeyUsage usage) {
    return usages.test(static_cast<std::size_t>(usage));
  };
  if (!wanted.empty() && std::ranges::none_of(wanted, isAllowed))
    return Fault{Rule::KeyUsage, std::string("its key usage lacks ") +
                                     kKeyUsageNames.at(static_cast<std::size_t>(wanted.front()))};
  return kNoFault;
}

/// Steps 6.1.4 (k) to (n).
std::optional<Fault> authorityFault(const Path& path, std::size_t depth) {
  const PKIX::Certificate& issuer = path[depth];
  if (!issuer.IsCA())
    return Fault{Rule::BasicConstraints,
                 "it has issued a certificate, but by its basic constraints it is not a CA"};
  if (!issuer.Allows(KeyUsage::KeyCertSign))
    return Fault{Rule::KeyUsage,
                 "it has issued a certificate, but its key usage lacks keyCertSign"};
  const auto below = static_cast<std::size_t>(std::ranges::count_if(
      std::span(path).subspan(1, depth - 1),
      [](const PKIX::Certificate& each) { return each.GetSubject() != each.GetIssuer(); }));
  if (const auto limit = issuer.GetPathLength(); limit && below > *limit)
    return Fault{Rule::PathLength, "its path length allows " + std::to_string(*limit) +
                                       " CAs below it, but the path has " + std::to_string(below)};
  return kNoFault;
}

std::optional<Fault> purposeFault(const PKIX::Certificate& certificate, Bytes purpose) {
  const std::vector<Bytes>& stated = Access::fields(certificate).extensions.purposes;
  const auto grants = [&](Bytes oid) { return same(oid, purpose) || kAnyPurpose.is(oid); };
  if (!purpose.empty() && !stated.empty() && std::ranges::none_of(stated, grants))
    return Fault{Rule::Purpose,
                 "its extended key usage lacks the purpose " + nameOfPurpose(purpose)};
  return kNoFault;
}

std::optional<Fault> hostFault(const PKIX::Certificate& certificate, Bytes wanted) {
  if (wanted.empty()) return kNoFault;
  const der::Element host = der::Reader(wanted).readAny("the host");
  const auto matches = [&](const der::Element& name) { return namesHost(name, host); };
  if (std::ranges::none_of(Access::fields(certificate).extensions.altNames, matches))
    return Fault{Rule::Host, "its alternative names do not include the host " + showAltName(host)};
  return kNoFault;
}

/// Steps 6.3.3 (f) and (g), for a complete list from the certificate's own issuer.
std::optional<Fault> listFault(const CrlFields& list, const PKIX::Certificate& issuer) {
  if (!issuer.Allows(KeyUsage::CRLSign))
    return Fault{Rule::CRL, "its signer's key usage lacks cRLSign"};
  if (auto fault = signatureFault(list, issuer.GetPublicKeyInfo())) return fault;
  return extensionFault(list.extensions);
}

/// Each of the issuer's lists must be sound, and can revoke. One of them must be current.
std::optional<Fault> revocationFault(const PKIX::Certificate& certificate,
                                     const PKIX::Certificate& issuer, bool needsList,
                                     const Demands& demands) {
  const std::string theList = "the CRL of " + inQuotes(certificate.GetIssuer());
  std::string lack =
      "no CRL that was given is from its issuer " + inQuotes(certificate.GetIssuer());
  bool hasCurrent = false;
  for (const PKIX::CRL& each : demands.lists) {
    const CrlFields& list = Access::fields(each);
    if (list.issuer != certificate.GetIssuer()) continue;
    needsList = true;
    if (!keyIdsFit(list.extensions.authorityKeyId, issuer.GetSubjectKeyID())) {
      lack = theList + " is from another key than its issuer's";
      continue;
    }
    if (const auto fault = listFault(list, issuer))
      return Fault{Rule::CRL, theList + " is refused: " + fault->problem};
    for (const auto& [serialNumber, date] : list.entries) {
      if (same(serialNumber, certificate.GetSerialNumber()))
        return Fault{Rule::Revocation, "it was revoked at " + FormatTime(date)};
    }
    if (demands.time < list.thisUpdate) {
      lack = theList + " is not yet valid: it begins at " + FormatTime(list.thisUpdate);
    } else if (list.nextUpdate && demands.time > *list.nextUpdate) {
      lack = theList + " expired at " + FormatTime(*list.nextUpdate);
    } else {
      hasCurrent = true;
    }
  }
  if (needsList && !hasCurrent) return Fault{Rule::CRL, lack};
  return kNoFault;
}

}  // namespace

std::optional<Fault> faultInPath(const Path& path, std::size_t depth, const Demands& demands) {
  const PKIX::Certificate& certificate = path[depth];
  if (auto fault = validityFault(certificate, demands.time)) return fault;
  if (auto fault = extensionFault(Access::fields(certificate).extensions)) return fault;
  if (auto fault = keyFault(certificate, depth == 0 ? demands.usages : demands.usages.first(0)))
    return fault;
  if (auto fault = depth == 0 ? hostFault(certificate, demands.host) : authorityFault(path, depth))
    return fault;
  if (auto fault = purposeFault(certificate, demands.purpose)) return fault;
  const bool isAnchorAbove = depth != 0 && depth + 1 == path.size();
  if (demands.lists.empty() || isAnchorAbove) return kNoFault;
  return revocationFault(certificate, path[std::min(depth + 1, path.size() - 1)], depth == 0,
                         demands);
}

}  // namespace pqcpp::x509
