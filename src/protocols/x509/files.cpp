// Files of certificates, requests and revocation lists, in DER or PEM.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "encoding/names.h"
#include "encoding/pem.h"
#include "keyfile/certificate.h"
#include "keyfile/recognition.h"
#include "protocols/x509/fields.h"
#include "protocols/x509/labels.h"

namespace pqcpp::x509 {
namespace {

static_assert(PKIX::MAX_CERTIFICATES == keyfile::kMaxCertificates);

enum class Holds : std::uint8_t { kCertificate, kRequest, kCrl, kOther };

std::string nounOf(Holds kind) {
  constexpr std::array kNouns{"certificate", "request", "revocation list"};
  return kNouns.at(static_cast<std::size_t>(kind));
}

Holds kindOfLabel(std::string_view label) {
  if (keyfile::isCertificateLabel(label)) return Holds::kCertificate;
  if (label.ends_with(kRequestLabel)) return Holds::kRequest;  // Some put "NEW" in front.
  return label == kCrlLabel ? Holds::kCrl : Holds::kOther;
}

/// After two SEQUENCEs, a certificate has its validity, a list a time, and a request its
/// attributes.
Holds kindOfDer(Bytes encoding) {
  der::Reader parts = der::openSequence(encoding, "the structure");
  if (!parts.nextIs(der::kSequence)) return Holds::kOther;
  der::Reader fields(parts.read(der::kSequence, "the part that is signed"));
  if (!parts.nextIs(der::kSequence)) return Holds::kOther;
  if (fields.nextIs(der::kConstructed0)) return Holds::kCertificate;
  if (fields.nextIs(der::kInteger)) fields.read(der::kInteger, "a version or a serial number");
  fields.read(der::kSequence, "an algorithm or a name");
  fields.read(der::kSequence, "a name or a key");
  if (fields.nextIs(der::kSequence)) return Holds::kCertificate;
  return fields.atEnd() || fields.nextIs(der::kConstructed0) ? Holds::kRequest : Holds::kCrl;
}

/// Parses the objects of one kind, or of all, and remembers what else there was.
class Collector {
 public:
  Collector(Bytes file, std::optional<Holds> wanted) : wanted_(wanted) {
    der::requireWithinLimit(file);
    if (file.empty()) return;
    if (keyfile::isDer(file)) {
      addDer(file);
    } else {
      addPem(file);
    }
  }

  PKIX::FileContents contents;
  std::string firstOther;

 private:
  void addDer(Bytes file) {
    der::Reader reader(file);
    do {
      const Bytes encoding = reader.readWhole(der::kSequence, "the structure");
      const Holds kind = kindOfDer(encoding);
      if (kind == Holds::kOther && encoding.size() == file.size())
        return passOver(describeOther(encoding));
      if (kind == Holds::kOther)
        encoding::fail("the DER has something else among its certificates");
      if (isWanted(kind)) add(kind, encoding);
    } while (reader.nextIs(der::kSequence));
    reader.requireEnd("the DER");
  }

  static std::string describeOther(Bytes encoding) {
    return der::openSequence(encoding, "the structure").nextIs(der::kObjectIdentifier)
               ? "a CMS or PKCS #7 message"
               : "a key or another structure in DER";
  }

  void addPem(Bytes file) {
    const pem::Text text(file);
    for (const pem::Block& block : text.blocks()) {
      // To pass it over would change a bundle, and to read it would ignore what it distrusts.
      if (block.label == "TRUSTED CERTIFICATE")
        encoding::fail(
            "it has OpenSSL's trust settings; `openssl x509 -clrtrust -clrreject` drops them");
      const Holds kind = kindOfLabel(block.label);
      if (kind == Holds::kOther) {
        passOver("a PEM block labelled " + quoted(block.label));
      } else if (isWanted(kind)) {
        add(kind, bytesOf(pem::decode(block)));
      }
    }
  }

  bool isWanted(Holds kind) {
    if (wanted_.value_or(kind) != kind) passOver("a " + nounOf(kind));
    return wanted_.value_or(kind) == kind;
  }

  void passOver(const std::string& what) {
    if (firstOther.empty()) firstOther = what;
  }

  void add(Holds kind, Bytes encoding) {
    if (kind == Holds::kCertificate) {
      addTo(contents.certificates, kind, PKIX::MAX_CERTIFICATES, encoding);
    } else if (kind == Holds::kRequest) {
      addTo(contents.requests, kind, PKIX::MAX_CRLS, encoding);
    } else {
      addTo(contents.lists, kind, PKIX::MAX_CRLS, encoding);
    }
  }

  template <class Object>
  static void addTo(std::vector<Object>& objects, Holds kind, std::size_t limit, Bytes encoding) {
    if (objects.size() == limit)
      encoding::fail("it is over the limit of " + std::to_string(limit) + ' ' + nounOf(kind) + 's');
    const std::string place = objects.empty()
                                  ? "the " + nounOf(kind)
                                  : nounOf(kind) + ' ' + std::to_string(objects.size() + 1);
    objects.push_back(reading(place, [&] { return Access::decode<Object>(encoding); }));
  }

  std::optional<Holds> wanted_;
};

template <class Object>
std::vector<Object> loadSome(Bytes file, Holds kind,
                             std::vector<Object> PKIX::FileContents::* list) {
  return reading("the " + nounOf(kind), [&] {
    if (file.empty()) encoding::fail("the input is empty");
    const Collector found(file, kind);
    if ((found.contents.*list).empty()) {
      encoding::fail(found.firstOther.empty()
                         ? "the input is not DER, and has no whole -----BEGIN line"
                         : "the input holds " + found.firstOther + " instead");
    }
    return found.contents.*list;
  });
}

/// Keeps those for which `isWanted` holds, unless that would leave none.
template <class Predicate>
void prefer(std::vector<PKIX::Certificate>& candidates, const Predicate& isWanted) {
  std::vector<PKIX::Certificate> kept;
  std::ranges::copy_if(candidates, std::back_inserter(kept), isWanted);
  if (!kept.empty()) candidates = std::move(kept);
}

PKIX::Certificate lowerEndOf(const std::vector<PKIX::Certificate>& all) {
  std::vector<PKIX::Certificate> ends = all;
  prefer(ends, [&](const PKIX::Certificate& one) {
    return std::ranges::none_of(
        all, [&](const auto& other) { return other.GetIssuer() == one.GetSubject(); });
  });
  prefer(ends, [](const PKIX::Certificate& one) { return !one.IsCA(); });
  for (const PKIX::Certificate& end : ends) {
    if (end != ends.front()) {
      throw CryptoPP::BERDecodeErr("expected one certificate or one chain, but found both " +
                                   inQuotes(ends.front().GetSubject()) + " and " +
                                   inQuotes(end.GetSubject()));
    }
  }
  return ends.front();
}

}  // namespace
}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

FileContents LoadAll(ByteView file) {
  return pqcpp::x509::reading("the file",
                              [&] { return pqcpp::x509::Collector(file, std::nullopt).contents; });
}

std::vector<Certificate> LoadCertificates(ByteView file) {
  return loadSome(file, pqcpp::x509::Holds::kCertificate, &FileContents::certificates);
}

Certificate LoadCertificate(ByteView file) {
  return pqcpp::x509::lowerEndOf(LoadCertificates(file));
}

std::vector<CRL> LoadCRLs(ByteView file) {
  return loadSome(file, pqcpp::x509::Holds::kCrl, &FileContents::lists);
}

Request LoadRequest(ByteView file) {
  const auto requests = loadSome(file, pqcpp::x509::Holds::kRequest, &FileContents::requests);
  if (requests.size() > 1) throw BERDecodeErr("expected one request, but found several");
  return requests.front();
}

}  // namespace CryptoPP::PQC::PKIX
