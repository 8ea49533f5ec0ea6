// Certificates and lists whose every field a test chooses, written from RFC 5280's ASN.1.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqcpp/x509.h"
#include "test/support/support.h"

namespace pqcpp::test {

namespace PKIX = PQC::PKIX;
using PKIX::Certificate;
using PKIX::Rule;

inline const Buffer kNull{5, 0};
inline const Buffer kTrue{1, 1, 0xFF};
inline const Buffer kMlDsa44 = fromHex("300b0609608648016503040311");

inline Buffer sequence(std::initializer_list<PQC::ByteView> parts) { return der(0x30, parts); }
inline Buffer tagged(std::uint8_t tag, std::string_view text) { return der(tag, {text}); }
inline Buffer oid(std::string_view hex) { return der(6, {fromHex(hex)}); }
inline Buffer number(std::uint8_t value) { return {2, 1, value}; }
inline Buffer bitString(const Buffer& bytes) { return der(3, {Buffer{0}, bytes}); }
inline Buffer utc(std::string_view text) { return tagged(0x17, text); }

inline Buffer repeated(const Buffer& part, std::size_t count) {
  Buffer all;
  for (std::size_t i = 0; i < count; ++i) all.insert(all.end(), part.begin(), part.end());
  return all;
}

inline Buffer commonName(const Buffer& value) {
  return der(0x31, {sequence({oid("550403"), value})});
}
inline Buffer nameOf(std::string_view text) { return sequence({commonName(tagged(0x0C, text))}); }

/// One under 2.5.29.
inline Buffer extension(std::uint8_t arc, const Buffer& value, const Buffer& critical = {}) {
  return sequence({Buffer{6, 3, 0x55, 0x1D, arc}, critical, der(4, {value})});
}
inline Buffer authority(const Buffer& pathLength = {}) {
  return extension(19, sequence({kTrue, pathLength}), kTrue);
}
/// From the top: digitalSignature, nonRepudiation, keyEncipherment, two more, keyCertSign, cRLSign.
inline Buffer usage(std::uint8_t bits) { return extension(15, {3, 2, 0, bits}, kTrue); }
inline Buffer purposes(const Buffer& oids) { return extension(37, sequence({oids})); }
inline Buffer altNames(const Buffer& names) { return extension(17, sequence({names})); }
inline Buffer subjectKeyId(std::string_view id) { return extension(14, tagged(4, id)); }
inline Buffer authorityKeyId(std::string_view id) {
  return extension(35, sequence({tagged(0x80, id)}));
}

/// The same name has the same key.
inline PQC::Signer signerOf(const std::string& name) {
  return PQC::Signer(PQC::SigningKey::FromSeed(
      PQC::Scheme::Find("ML-DSA-44"), copyOf((name + std::string(32, ' ')).substr(0, 32))));
}
inline Buffer keyOf(const std::string& name) {
  return saved(PQC::VerifyingKey(signerOf(name).GetKey()));
}

inline PQC::EncapsulationKey kemKey() {
  return PQC::EncapsulationKey(
      PQC::DecapsulationKey::FromSeed(PQC::Scheme::Find("ML-KEM-512"), countingBytes(64)));
}

inline Buffer signedBy(const std::string& name, const Buffer& body,
                       const Buffer& algorithm = kMlDsa44) {
  SeededRng rng;
  return sequence({body, algorithm, bitString(copyOf(signerOf(name).Sign(rng, body)))});
}

inline Buffer withLastBitFlipped(Buffer bytes) {
  bytes.back() ^= 1;
  return bytes;
}

struct Draft {
  Draft(const std::string& subjectName, const std::string& issuerName,
        const Buffer& extensions = {})
      : signer(issuerName),
        issuer(nameOf(issuerName)),
        subject(nameOf(subjectName)),
        key(keyOf(subjectName)),
        end(extensions.empty() ? Buffer() : der(0xA3, {sequence({extensions})})) {}

  [[nodiscard]] Draft with(Buffer Draft::* field, const Buffer& value) const {
    Draft changed = *this;
    changed.*field = value;
    return changed;
  }

  [[nodiscard]] Buffer body() const {
    return sequence({version, serial, algorithm, issuer, sequence({validity}), subject, key, end});
  }
  [[nodiscard]] Buffer encoded() const { return signedBy(signer, body(), algorithm); }
  operator Certificate() const { return Certificate::FromDER(encoded()); }  // NOLINT(*-explicit-*)

  std::string signer;
  Buffer version = der(0xA0, {number(2)});
  Buffer serial = number(7);
  Buffer algorithm = kMlDsa44;
  Buffer issuer;
  Buffer validity = concat({utc("260101000000Z"), utc("280101000000Z")});
  Buffer subject;
  Buffer key;
  Buffer end;
};

struct ListDraft {
  explicit ListDraft(const std::string& issuerName, const Buffer& revoked = {})
      : signer(issuerName),
        issuer(nameOf(issuerName)),
        entries(revoked.empty() ? Buffer() : sequence({revoked})) {}

  [[nodiscard]] ListDraft with(Buffer ListDraft::* field, const Buffer& value) const {
    ListDraft changed = *this;
    changed.*field = value;
    return changed;
  }
  [[nodiscard]] ListDraft withExtensions(const Buffer& extensions) const {
    return with(&ListDraft::end, der(0xA0, {sequence({extensions})}));
  }

  [[nodiscard]] Buffer encoded() const {
    return signedBy(signer, sequence({version, algorithm, issuer, updates, entries, end}));
  }
  operator PKIX::CRL() const { return PKIX::LoadCRLs(encoded()).at(0); }  // NOLINT(*-explicit-*)

  std::string signer;
  Buffer version = number(1);
  Buffer algorithm = kMlDsa44;
  Buffer issuer;
  Buffer updates = concat({utc("261201000000Z"), utc("270201000000Z")});
  Buffer entries;
  Buffer end;
};

inline Buffer entry(std::uint8_t serial, const Buffer& rest = {}) {
  return sequence({number(serial), utc("261111000000Z"), rest});
}

inline Draft root(const Buffer& more = {}) { return {"root", "root", concat({authority(), more})}; }

inline PKIX::VerifyOptions at(std::string_view time = "2027-01-01") {
  return PKIX::VerifyOptions().At(PKIX::ParseTime(time));
}

/// The first is under test, and the last is the anchor.
inline PKIX::Verdict verified(const std::vector<Certificate>& chain,
                              const PKIX::VerifyOptions& options = at()) {
  return PKIX::VerifyChain(chain.front(), {chain.back()},
                           options.Untrusted({chain.begin(), chain.end() - 1}));
}

inline testing::AssertionResult holds(const PKIX::Verdict& verdict) {
  if (verdict) return testing::AssertionSuccess();
  return testing::AssertionFailure() << verdict.failure.value().message;
}

inline testing::AssertionResult breaks(const PKIX::Verdict& verdict, Rule rule, std::size_t depth,
                                       std::string_view words = "") {
  if (verdict) return testing::AssertionFailure() << "the path is valid";
  const PKIX::Failure& failure = verdict.failure.value();
  const auto says = [&](std::string_view part) {
    return failure.message.find(part) != std::string::npos;
  };
  return testing::AssertionResult(failure.rule == rule && failure.depth == depth && says(words) &&
                                  says(verdict.path.at(depth).GetSubject().ToString()))
         << "rule " << static_cast<int>(failure.rule) << ": " << failure.message;
}

inline std::string fixture(const std::string& name) {
  return readFile(PQCPP_X509_FIXTURES "/" + name);
}

/// Succeeds if the expression throws that error, with those words.
#define PQCPP_EXPECT_ERROR(Error, expression, words) \
  EXPECT_TRUE(throwsWith<Error>([&] { static_cast<void>(expression); }, {words}))

}  // namespace pqcpp::test
