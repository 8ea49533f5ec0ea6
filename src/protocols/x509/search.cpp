// Building a path (RFC 4158): depth first, with anchors before other certificates.
#include <algorithm>

#include "protocols/x509/alt_names.h"
#include "protocols/x509/rules.h"

namespace pqcpp::x509 {
namespace {

class Search {
 public:
  Search(std::span<const PKIX::Certificate> anchors, std::span<const PKIX::Certificate> untrusted,
         const Demands& demands)
      : anchors_(anchors), untrusted_(untrusted), demands_(demands) {}

  PKIX::Verdict run(const PKIX::Certificate& certificate) {
    path_ = {certificate};
    return climb() ? PKIX::Verdict{path_, std::nullopt} : best_;
  }

 private:
  /// How much a failure tells. Of equal ones, the first is reported.
  enum class Rank : std::uint8_t { kNothing, kNoIssuer, kSignature, kLimit, kWholePath };

  /// Whether path_ now reaches an anchor, and is valid. Otherwise it is as before.
  bool climb() {
    const PKIX::Certificate last = path_.back();
    for (const PKIX::Certificate& anchor : anchors_) {
      if (mayHaveIssued(anchor, last) && tryIssuer(anchor, true)) return true;
    }
    for (const PKIX::Certificate& other : untrusted_) {
      if (mayHaveIssued(other, last) && !closesLoop(other) && tryIssuer(other, false)) return true;
    }
    // The deepest dead end is met first, and it is the one to mend.
    return note(Rank::kNoIssuer, path_.size() - 1, {PKIX::Rule::TrustedIssuer, lackOfIssuer(last)});
  }

  static bool mayHaveIssued(const PKIX::Certificate& issuer, const PKIX::Certificate& subject) {
    if (issuer.GetSubject() != subject.GetIssuer()) return false;
    return keyIdsFit(subject.GetAuthorityKeyID(), issuer.GetSubjectKeyID());
  }

  [[nodiscard]] bool closesLoop(const PKIX::Certificate& next) const {
    return std::ranges::any_of(path_, [&](const PKIX::Certificate& each) {
      return each.GetSubject() == next.GetSubject() &&
             same(each.GetPublicKeyInfo(), next.GetPublicKeyInfo());
    });
  }

  [[nodiscard]] std::string lackOfIssuer(const PKIX::Certificate& last) const {
    const auto hasName = [&](const PKIX::Certificate& each) {
      return each.GetSubject() == last.GetIssuer();
    };
    const std::string issuer = "its issuer " + inQuotes(last.GetIssuer());
    if (std::ranges::any_of(anchors_, hasName))
      return issuer + " is not trusted: the anchor of that name has another key";
    if (hasName(last)) return "it is its own issuer, and is not a trusted anchor";
    return issuer + " is not trusted, and no certificate that was given leads from it to an anchor";
  }

  bool tryIssuer(const PKIX::Certificate& issuer, bool isAnchor) {
    const std::size_t depth = path_.size() - 1;
    if (++steps_ > PKIX::MAX_PATH_STEPS)
      return note(
          Rank::kLimit, depth,
          {PKIX::Rule::PathLimit, "the search for its path is over the limit of 128 issuers"});
    if (path_.size() == PKIX::MAX_PATH_CERTIFICATES)
      return note(Rank::kLimit, depth,
                  {PKIX::Rule::PathLimit, "its path is over the limit of 16 certificates"});
    if (const auto fault = signatureFault(Access::fields(path_.back()), issuer.GetPublicKeyInfo()))
      return note(Rank::kSignature, depth, *fault);
    // An anchor that has signed itself is a whole path, whether or not it is an authority.
    if (isAnchor && issuer == path_.back()) return keepsTheRules();
    path_.push_back(issuer);
    if (isAnchor ? keepsTheRules() : climb()) return true;
    path_.pop_back();
    return false;
  }

  bool keepsTheRules() {
    for (std::size_t depth = path_.size(); depth-- != 0;) {
      if (const auto fault = faultInPath(path_, depth, demands_))
        return note(Rank::kWholePath, depth, *fault);
    }
    return true;
  }

  /// Returns false.
  bool note(Rank rank, std::size_t depth, const Fault& fault) {
    if (rank > bestRank_) {
      bestRank_ = rank;
      const std::string which = "the certificate " + inQuotes(path_[depth].GetSubject()) +
                                " (depth " + std::to_string(depth) + "): ";
      best_ = {path_, PKIX::Failure{fault.rule, depth, which + fault.problem}};
    }
    return false;
  }

  std::span<const PKIX::Certificate> anchors_;
  std::span<const PKIX::Certificate> untrusted_;
  Demands demands_;
  Path path_;
  std::size_t steps_ = 0;
  Rank bestRank_ = Rank::kNothing;
  PKIX::Verdict best_;
};

}  // namespace
}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

VerifyOptions VerifyOptions::Untrusted(const std::vector<Certificate>& certificates) const {
  VerifyOptions changed = *this;
  changed.m_untrusted.insert(changed.m_untrusted.end(), certificates.begin(), certificates.end());
  return changed;
}

VerifyOptions VerifyOptions::CRLs(const std::vector<CRL>& lists) const {
  if (lists.empty())
    throw InvalidArgument("no revocation list was given, so none could be checked");
  VerifyOptions changed = *this;
  changed.m_lists.insert(changed.m_lists.end(), lists.begin(), lists.end());
  return changed;
}

VerifyOptions VerifyOptions::At(Time time) const {
  VerifyOptions changed = *this;
  changed.m_time = time;
  return changed;
}

VerifyOptions VerifyOptions::Host(std::string_view host) const {
  VerifyOptions changed = *this;
  changed.m_host = pqcpp::x509::encodeHost(host);
  return changed;
}

VerifyOptions VerifyOptions::Purpose(const OID& purpose) const {
  VerifyOptions changed = *this;
  changed.m_purpose = pqcpp::x509::contentsOf(purpose);
  return changed;
}

VerifyOptions VerifyOptions::Usage(KeyUsage usage) const {
  VerifyOptions changed = *this;
  changed.m_usages.push_back(usage);
  return changed;
}

Verdict VerifyChain(const Certificate& certificate, const std::vector<Certificate>& anchors,
                    const VerifyOptions& options) {
  const auto [untrusted, lists, time, host, purpose, usages] = pqcpp::x509::Access::parts(options);
  return pqcpp::x509::Search(anchors, untrusted,
                             {time.value_or(Now()), lists, host, purpose, usages})
      .run(certificate);
}

}  // namespace CryptoPP::PQC::PKIX
