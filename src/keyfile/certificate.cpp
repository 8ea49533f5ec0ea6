#include "keyfile/certificate.h"

#include <algorithm>

#include "common/base/text.h"
#include "encoding/der.h"
#include "encoding/error.h"

namespace pqcpp::keyfile {

Certified openCertificate(Bytes encoding) {
  der::Reader fields(
      der::openSequence(encoding, "the certificate").read(der::kSequence, "a certificate's body"));
  const auto next = [&] {
    if (!fields.nextIs(der::kSequence))
      encoding::fail("this is a request, a revocation list or a damaged certificate, not a key");
    return fields.readWhole(der::kSequence, "a certificate's field");
  };
  if (fields.nextIs(der::kConstructed0)) fields.read(der::kConstructed0, "a certificate's version");
  if (fields.nextIs(der::kInteger)) fields.read(der::kInteger, "a certificate's serial number");
  next();  // The signature's algorithm.
  const Bytes issuer = next();
  next();  // The validity.
  const Bytes subject = next();
  return {issuer, subject, next()};
}

std::vector<SecByteBlock> lowestCertificates(std::span<const pem::Block> blocks) {
  const auto isCertificate = [](const pem::Block& each) { return isCertificateLabel(each.label); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(blocks, isCertificate));
  if (count > kMaxCertificates) encoding::fail("it is over the limit of 4096 certificates");
  std::vector<SecByteBlock> all(count);
  std::vector<Certified> fields(count);
  std::size_t filled = 0;
  for (const pem::Block& block : blocks) {
    if (!isCertificate(block)) continue;
    pem::decode(block).swap(all[filled]);
    fields[filled] = openCertificate(bytesOf(all[filled]));
    ++filled;
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto isIssued = [&](const Certified& other) {
      return asText(other.issuer) == asText(fields[i].subject);
    };
    if (std::ranges::none_of(fields, isIssued)) all[i].swap(all[kept++]);
  }
  while (kept != 0 && all.size() > kept) all.pop_back();
  return all;
}

}  // namespace pqcpp::keyfile
