#include "state/record.h"

#include <cryptopp/sha.h>

#include <string>

#include "common/base/constant_time.h"
#include "encoding/error.h"

namespace pqcpp::state {
namespace {

constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kIndexBytes = sizeof(std::uint64_t);

auto checksumOf(Bytes fields) {
  ByteArray<CryptoPP::SHA256::DIGESTSIZE> checksum;
  CryptoPP::SHA256().CalculateDigest(checksum.data(), fields.data(), fields.size());
  return checksum;
}

}  // namespace

SecByteBlock sealRecord(Bytes fields) {
  return der::element(
      der::kSequence,
      {bytesOf(der::unsignedInteger(kVersion)), bytesOf(der::element(der::kSequence, {fields})),
       bytesOf(der::element(der::kOctetString, {checksumOf(fields)}))});
}

der::Reader openRecord(Bytes record) {
  der::Reader parts = der::openSequence(record, "the record");
  if (const std::uint32_t version = parts.readUnsigned("the version"); version != kVersion) {
    encoding::fail("its format has version " + std::to_string(version) +
                   ", and this release of pqcpp reads version " + std::to_string(kVersion));
  }
  const Bytes fields = parts.read(der::kSequence, "the fields");
  const Bytes stored = parts.read(der::kOctetString, "the checksum");
  parts.requireEnd("the checksum");
  const auto checksum = checksumOf(fields);
  if (stored.size() != checksum.size() || !ct::Mask::ifEqual(checksum, stored).declassify())
    encoding::fail("it is damaged: its checksum is wrong");
  return der::Reader(fields);
}

SecByteBlock encodeRange(Range range) {
  ByteArray<2 * kIndexBytes> bytes;
  storeBigEndian(bytes.data(), range.next);
  storeBigEndian(bytes.data() + kIndexBytes, range.end);
  return der::element(der::kOctetString, {bytes});
}

Range readRange(der::Reader& fields) {
  const Bytes bytes = fields.read(der::kOctetString, "the range of indices");
  if (bytes.size() != 2 * kIndexBytes)
    encoding::fail(encoding::describeLength("range of indices", 2 * kIndexBytes, bytes.size()));
  const Range range{loadBigEndian<std::uint64_t>(bytes.data()),
                    loadBigEndian<std::uint64_t>(bytes.data() + kIndexBytes)};
  if (range.next > range.end) encoding::fail("its next index is past the end of its range");
  return range;
}

}  // namespace pqcpp::state
