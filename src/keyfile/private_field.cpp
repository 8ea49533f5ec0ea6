#include "keyfile/private_field.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "encoding/der.h"
#include "encoding/error.h"

namespace pqcpp::keyfile {
namespace {

PrivateField holding(Bytes seed, Bytes expanded, Bytes publicKey = {}) {
  const auto copy = [](Bytes bytes) { return SecByteBlock(bytes.data(), bytes.size()); };
  return {copy(seed), copy(expanded), copy(publicKey)};
}

SecByteBlock octets(Bytes contents) { return der::element(der::kOctetString, {contents}); }

PrivateField decodeChoice(const SchemeInfo& info, Bytes field) {
  const auto readExpanded = [&](der::Reader& reader) {
    const Bytes key = reader.read(der::kOctetString, "a seed, an expanded key, or both");
    reader.requireEnd("the expanded key");
    if (!key.empty() && key.size() == info.shortKeyBytes) return key;
    return withLength(info, "expanded key", key, info.privateKeyBytes);
  };
  der::Reader choice(field);
  if (choice.nextIs(der::kImplicit0)) {
    const Bytes seed = choice.read(der::kImplicit0, "the seed");
    choice.requireEnd("the seed");
    return holding(withLength(info, "seed", seed, info.seedBytes()), {});
  }
  if (!choice.nextIs(der::kSequence)) return holding({}, readExpanded(choice));
  der::Reader both = der::openSequence(field, "the seed and expanded key");
  const Bytes seed =
      withLength(info, "seed", both.read(der::kOctetString, "the seed"), info.seedBytes());
  return holding(seed, readExpanded(both));
}

/// The forms from before the RFCs, which other libraries wrote under the OIDs that they share with
/// pqcpp. Each has a length that no other form has.
std::optional<PrivateField> decodeOlderForm(const SchemeInfo& info, const Identifier& identifier,
                                            Bytes field) {
  const auto inOctetString = [&](std::size_t length) {
    der::Reader reader(field);
    if (field.size() != der::elementBytes(length) || !reader.nextIs(der::kOctetString))
      return Bytes();
    return withLength(info, "key", reader.read(der::kOctetString, "the key"), length);
  };

  if (identifier.oid.isUnder(kProjectArc)) return std::nullopt;
  if (const Bytes pair = inOctetString(info.privateKeyBytes + info.publicKeyBytes); !pair.empty())
    return holding({}, pair.first(info.privateKeyBytes), pair.last(info.publicKeyBytes));

  if (!identifier.oid.isUnder(kNistArc)) return std::nullopt;
  if (field.size() == info.privateKeyBytes) return holding({}, field);
  if (identifier.keyField == KeyField::kBare) {
    if (const Bytes key = inOctetString(info.privateKeyBytes); !key.empty())
      return holding({}, key);
  } else {
    if (field.size() == info.seedBytes()) return holding(field, {});
    if (const Bytes seed = inOctetString(info.seedBytes()); !seed.empty()) return holding(seed, {});
  }
  return std::nullopt;
}

/// SEQUENCE { 0, f, g, F, SEQUENCE { h } }. Each part is coded as in the specification's keys,
/// which have a header byte as well.
class KeyInParts {
 public:
  explicit KeyInParts(const SchemeInfo& info)
      : info_(info),
        n_((info.publicKeyBytes - 1) * 8 / 14),
        secretBytes_((info.privateKeyBytes - 1 - n_) / 2) {}

  [[nodiscard]] SecByteBlock encode(Bytes expanded, Bytes publicKey) const {
    Bytes rest = expanded.subspan(1);
    const SecByteBlock f = octets(take(rest, secretBytes_));
    const SecByteBlock g = octets(take(rest, secretBytes_));
    const SecByteBlock h = der::element(der::kSequence, {bytesOf(octets(publicKey.subspan(1)))});
    return der::element(der::kSequence, {bytesOf(der::unsignedInteger(0)), bytesOf(f), bytesOf(g),
                                         bytesOf(octets(rest)), bytesOf(h)});
  }

  [[nodiscard]] PrivateField decode(Bytes field) const {
    der::Reader parts = der::openSequence(field, "the private key's parts");
    if (parts.readUnsigned("the private key's version") != 0)
      encoding::fail(std::string(info_.name) + ": the private key's version is not 0");
    PrivateField key;
    MutableBytes rest = afterHeader(key.expanded, info_.privateKeyBytes, 0x50);
    rest = append(rest, read(parts, "polynomial f", secretBytes_));
    rest = append(rest, read(parts, "polynomial g", secretBytes_));
    append(rest, read(parts, "polynomial F", n_));
    if (parts.atEnd()) return key;

    der::Reader publicKey(parts.read(der::kSequence, "the public key"));
    parts.requireEnd("the public key");
    rest = afterHeader(key.publicKey, info_.publicKeyBytes, 0x00);
    append(rest, read(publicKey, "polynomial h", rest.size()));
    publicKey.requireEnd("polynomial h");
    return key;
  }

 private:
  MutableBytes afterHeader(SecByteBlock& key, std::size_t size, int header) const {
    key.New(size);
    key[0] = static_cast<std::uint8_t>(header | std::countr_zero(n_));
    return bytesOf(key).subspan(1);
  }

  Bytes read(der::Reader& reader, const char* role, std::size_t length) const {
    return withLength(info_, role, reader.read(der::kOctetString, role), length);
  }

  const SchemeInfo& info_;
  std::size_t n_;            ///< Also the bytes of F.
  std::size_t secretBytes_;  ///< Of f, and of g.
};

/// SEQUENCE { f, 1/g, the public key, rho, the public key's hash }
std::array<std::size_t, 5> ntruPrimeParts(const SchemeInfo& info) {
  constexpr std::size_t kHashBytes = 32;
  const std::size_t small = (info.privateKeyBytes - info.publicKeyBytes - kHashBytes) / 3;
  return {small, small, info.publicKeyBytes, small, kHashBytes};
}

SecByteBlock encodeNtruPrime(const SchemeInfo& info, Bytes key) {
  SecByteBlock parts;
  for (const std::size_t size : ntruPrimeParts(info)) parts += octets(take(key, size));
  return der::element(der::kSequence, {bytesOf(parts)});
}

PrivateField decodeNtruPrime(const SchemeInfo& info, Bytes field) {
  der::Reader parts = der::openSequence(field, "the private key's parts");
  PrivateField key;
  key.expanded.New(info.privateKeyBytes);
  MutableBytes rest = bytesOf(key.expanded);
  for (const std::size_t size : ntruPrimeParts(info)) {
    const Bytes part = parts.read(der::kOctetString, "a part of the private key");
    rest = append(rest, withLength(info, "part of the private key", part, size));
  }
  parts.requireEnd("the public key's hash");
  return key;
}

/// Older drafts, and the usual writers of an ECPrivateKey, give keys of other lengths.
void requireCompositeKemForm(const SchemeInfo& info, Bytes field) {
  constexpr Oid kPkixAlgorithms{1, 3, 6, 1, 5, 5, 7, 6};
  if (info.kind != Kind::kKem || !info.oid.isUnder(kPkixAlgorithms)) return;
  if (field.size() == info.privateKeyBytes) return;
  encoding::fail(std::string(info.name) + ": " +
                 encoding::describeLength("key", info.privateKeyBytes, field.size()) +
                 "; it must be ML-KEM's 64-byte seed, and then X25519's 32 bytes or an "
                 "ECPrivateKey that names its curve and has no public key");
}

}  // namespace

Bytes withLength(const SchemeInfo& info, const char* role, Bytes bytes, std::size_t length) {
  if (bytes.size() == length) return bytes;
  encoding::fail(std::string(info.name) + ": " +
                 encoding::describeLength(role, length, bytes.size()));
}

PrivateField decodePrivateField(const SchemeInfo& info, const Identifier& identifier, Bytes field) {
  if (const auto older = decodeOlderForm(info, identifier, field)) return *older;
  if (identifier.keyField == KeyField::kFalconParts) return KeyInParts(info).decode(field);
  if (identifier.keyField == KeyField::kNtruPrimeParts) return decodeNtruPrime(info, field);
  if (identifier.keyField != KeyField::kBare) return decodeChoice(info, field);
  requireCompositeKemForm(info, field);
  const Bytes key = withLength(info, "key", field, info.privateKeyBytes);
  const bool isItsOwnSeed = key.size() == info.seedBytes();  // As in X-Wing.
  return isItsOwnSeed ? holding(key, {}) : holding({}, key);
}

SecByteBlock encodePrivateField(const SchemeInfo& info, KeyField form, Bytes seed, Bytes expanded,
                                Bytes publicKey) {
  if (form == KeyField::kBare) return {expanded.data(), expanded.size()};
  if (form == KeyField::kFalconParts) return KeyInParts(info).encode(expanded, publicKey);
  if (form == KeyField::kNtruPrimeParts) return encodeNtruPrime(info, expanded);
  if (expanded.empty()) return der::element(der::kImplicit0, {seed});
  if (seed.empty()) return octets(expanded);
  return der::element(der::kSequence, {bytesOf(octets(seed)), bytesOf(octets(expanded))});
}

}  // namespace pqcpp::keyfile
