#include "protocols/x509/asn1.h"

#include <cryptopp/filters.h>
#include <cryptopp/hex.h>
#include <cryptopp/integer.h>
#include <cryptopp/misc.h>

#include <algorithm>
#include <utility>

#include "encoding/error.h"
#include "encoding/oid.h"

namespace pqcpp::x509 {

Blob encode(der::Tag tag, std::initializer_list<Bytes> parts) {
  return blobOf(bytesOf(der::element(tag, parts)));
}

Blob encodeList(der::Tag tag, std::vector<Blob> elements) {
  if (tag == der::kSet) std::ranges::sort(elements, {}, asText);  // X.690, section 11.6.
  Blob contents;
  for (const Blob& element : elements) extend(contents, element);
  return encode(tag, {contents});
}

Blob contentsOf(const CryptoPP::OID& oid) {
  const std::vector<CryptoPP::word32>& arcs = oid.GetValues();
  if (arcs.size() < 2 || arcs[0] > 2 || (arcs[0] < 2 && arcs[1] >= 40) || arcs[1] >= 1U << 31)
    throw CryptoPP::InvalidArgument("an OID begins with 0 or 1 and a number below 40, or with 2");
  Blob element;
  CryptoPP::VectorSink sink(element);
  oid.DEREncode(sink);
  der::Reader reader(element);
  try {
    return blobOf(oid::read(reader));
  } catch (const encoding::Error&) {
    throw CryptoPP::InvalidArgument("an OID is over the limit of 64 bytes");
  }
}

Bytes readOid(der::Reader& reader) {
  const Bytes digits = reader.read(der::kObjectIdentifier, "an OID");
  if (digits.empty() || digits.size() > 64 || digits.back() >= 0x80)
    encoding::fail("an OID is malformed, or over the limit of 64 bytes");
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (digits[i] == 0x80 && (i == 0 || digits[i - 1] < 0x80))
      encoding::fail("an OID is not in its shortest form");
  }
  return digits;
}

/// X.690, section 8.19.
std::string dottedOf(Bytes oid) {
  std::string text;
  CryptoPP::Integer number;
  for (const std::uint8_t digit : oid) {
    number = (number << 7) + (digit & 0x7F);
    if (digit >= 0x80) continue;
    if (text.empty()) {  // The first number holds two arcs.
      const long first = number < 80 ? number.ConvertToLong() / 40 : 2;
      text = std::to_string(first);
      number -= 40 * first;
    }
    text.append(".").append(CryptoPP::IntToString(std::exchange(number, 0L)));
  }
  return text;
}

bool AlgorithmIdentifier::hasNullOrNoParameters() const {
  constexpr ByteArray<2> kNull{der::kNull, 0};
  return parameters.empty() || same(parameters, kNull);
}

AlgorithmIdentifier readAlgorithm(der::Reader& reader) {
  AlgorithmIdentifier algorithm;
  algorithm.encoding = reader.readWhole(der::kSequence, "an AlgorithmIdentifier");
  der::Reader fields = der::openSequence(algorithm.encoding, "an AlgorithmIdentifier");
  algorithm.oid = oid::read(fields);
  if (!fields.atEnd()) algorithm.parameters = fields.readAny("an algorithm's parameters").encoding;
  fields.requireEnd("an algorithm's parameters");
  return algorithm;
}

Bytes readOnly(Bytes encoding, der::Tag tag, const char* what) {
  der::Reader reader(encoding);
  const Bytes contents = reader.read(tag, what);
  reader.requireEnd(what);
  return contents;
}

bool readFlag(der::Reader& reader, const char* what) {
  if (!reader.nextIs(der::kBoolean)) return false;
  const Bytes value = reader.read(der::kBoolean, what);
  if (value.size() != 1 || (value[0] != 0 && value[0] != 0xFF))
    encoding::fail(std::string(what) + " is neither TRUE nor FALSE in DER");
  return value[0] != 0;
}

Bytes readSerialNumber(der::Reader& reader) {
  constexpr std::size_t kMaxBytes = 64;  // Issuers are held to 20, and some miscount.
  const Bytes digits = reader.read(der::kInteger, "a serial number");
  if (digits.empty() || digits.size() > kMaxBytes)
    encoding::fail("a serial number is empty, or over the limit of 64 bytes");
  // Revocation compares bytes, so a number must have one form.
  if (digits.size() > 1 && digits[0] == (digits[1] < 0x80 ? 0 : 0xFF))
    encoding::fail("a serial number is not in its shortest form");
  return digits;
}

std::string hexOf(Bytes bytes) {
  std::string hex;
  const CryptoPP::ArraySource source(bytes.data(), bytes.size(), true,
                                     new CryptoPP::HexEncoder(new CryptoPP::StringSink(hex)));
  return hex;
}

}  // namespace pqcpp::x509
