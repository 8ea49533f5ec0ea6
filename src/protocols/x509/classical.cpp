#include "protocols/x509/classical.h"

#include <cryptopp/donna.h>
#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>
#include <cryptopp/pkcspad.h>
#include <cryptopp/pssr.h>
#include <cryptopp/sha.h>

#include <algorithm>
#include <array>

#include "encoding/oid.h"
#include "keyfile/envelope.h"

namespace pqcpp::x509::classical {
namespace {

using CryptoPP::Integer;
using encoding::fail;

enum class Method : std::uint8_t { kPkcs1, kPss, kEcdsa, kEd25519 };
enum class Hash : std::uint8_t { kNone, kTooWeak, kSha256, kSha384, kSha512 };

struct Named {
  Oid oid;
  const char* name;
  Method method;
  Hash hash = Hash::kNone;
};

constexpr Oid kPkcs1Arc{1, 2, 840, 113549, 1, 1};
constexpr Oid kX962Arc{1, 2, 840, 10045};
constexpr Named kPss{{kPkcs1Arc, {10}}, "RSA-PSS", Method::kPss};
constexpr Named kEd25519{{1, 3, 101, 112}, "Ed25519", Method::kEd25519};

constexpr auto kKeys = std::to_array<Named>({
    {{kPkcs1Arc, {1}}, "RSA", Method::kPkcs1},
    {{kX962Arc, {2, 1}}, "ECDSA", Method::kEcdsa},
    kPss,
    kEd25519,
});

constexpr auto kSignatures = std::to_array<Named>({
    {{kPkcs1Arc, {4}}, "RSA with MD5", Method::kPkcs1, Hash::kTooWeak},
    {{kPkcs1Arc, {5}}, "RSA with SHA-1", Method::kPkcs1, Hash::kTooWeak},
    {{kPkcs1Arc, {11}}, "RSA with SHA-256", Method::kPkcs1, Hash::kSha256},
    {{kPkcs1Arc, {12}}, "RSA with SHA-384", Method::kPkcs1, Hash::kSha384},
    {{kPkcs1Arc, {13}}, "RSA with SHA-512", Method::kPkcs1, Hash::kSha512},
    {{kX962Arc, {4, 1}}, "ECDSA with SHA-1", Method::kEcdsa, Hash::kTooWeak},
    {{kX962Arc, {4, 3, 2}}, "ECDSA with SHA-256", Method::kEcdsa, Hash::kSha256},
    {{kX962Arc, {4, 3, 3}}, "ECDSA with SHA-384", Method::kEcdsa, Hash::kSha384},
    {{kX962Arc, {4, 3, 4}}, "ECDSA with SHA-512", Method::kEcdsa, Hash::kSha512},
    kPss,
    kEd25519,
});

const Named* find(std::span<const Named> table, Bytes oid) {
  const auto found = std::ranges::find_if(table, [&](const Named& row) { return row.oid.is(oid); });
  return found == table.end() ? nullptr : &*found;
}

/// The parts of a SubjectPublicKeyInfo for which isKey() holds.
struct Key {
  explicit Key(Bytes publicKeyInfo) {
    der::Reader fields = der::openSequence(publicKeyInfo, "the public key");
    algorithm = readAlgorithm(fields);
    bits = fields.readBits(der::kBitString, "the public key");
    method = find(kKeys, algorithm.oid)->method;
  }

  AlgorithmIdentifier algorithm;
  Bytes bits;
  Method method;
};

Integer integerOf(Bytes digits) { return {digits.data(), digits.size()}; }

/// A hash that has taken the message, and its header in PKCS #1's DigestInfo.
struct Hashed {
  Hashed(Hash hash, Bytes message) {
    if (hash == Hash::kSha256) {
      choose<CryptoPP::SHA256>();
    } else if (hash == Hash::kSha384) {
      choose<CryptoPP::SHA384>();
    } else {
      choose<CryptoPP::SHA512>();
    }
    function->Update(message.data(), message.size());
  }

  template <class Function>
  void choose() {
    using Headers = CryptoPP::PKCS1v15_SignatureMessageEncodingMethod::HashIdentifierLookup;
    function = std::make_unique<Function>();
    header = Headers::HashIdentifierLookup2<Function>::Lookup();
  }

  std::unique_ptr<CryptoPP::HashTransformation> function;
  CryptoPP::HashIdentifier header;
};

// RSA.

struct RsaKey {
  explicit RsaKey(Bytes bits) {
    der::Reader fields = der::openSequence(bits, "the RSA key");
    const Bytes digits = fields.readPositive("the RSA modulus");
    if (digits.size() > 16384 / 8) fail("the RSA key is over the limit of 16384 bits");
    n = integerOf(digits);
    const std::uint32_t exponent = fields.readUnsigned("the RSA exponent");
    fields.requireEnd("the RSA exponent");
    if (n.BitCount() < 2048) fail("an RSA key of fewer than 2048 bits is too weak");
    if (n.IsEven() || exponent % 2 == 0 || exponent == 1) fail("the RSA key is malformed");
    e = Integer(Integer::POSITIVE, CryptoPP::lword{exponent});
  }

  Integer n;
  Integer e;
};

/// Crypto++'s PSS, whose own classes fix the salt's length at compile time. RFC 4055, section 3.1.
class Pss final : public CryptoPP::PSSR_MEM_Base {
 public:
  /// The default hash is SHA-1, so the first two fields must be there.
  explicit Pss(Bytes parameters) {
    der::Reader fields = der::openSequence(parameters, "the parameters of PSS");
    hash = hashIn(fields.read(der::kConstructed0, "a hash for PSS other than SHA-1"));
    der::Reader tagged(fields.read(der::kConstructed1, "a mask for PSS other than SHA-1"));
    const AlgorithmIdentifier mask = readAlgorithm(tagged);
    if (!Oid(kPkcs1Arc, {8}).is(mask.oid) || hashIn(mask.parameters) != hash)
      fail("the mask of PSS must be MGF1 with the message's hash");
    if (fields.nextIs(der::kConstructed2))
      saltBytes = der::Reader(fields.read(der::kConstructed2, "a salt")).readUnsigned("a salt");
    fields.requireEnd("the parameters of PSS");
  }

  Hash hash;
  std::size_t saltBytes = 20;

 private:
  static Hash hashIn(Bytes encoding) {
    der::Reader reader(encoding);
    const Bytes oid = readAlgorithm(reader).oid;
    if (Oid(kNistArc, {2, 1}).is(oid)) return Hash::kSha256;
    if (Oid(kNistArc, {2, 2}).is(oid)) return Hash::kSha384;
    if (!Oid(kNistArc, {2, 3}).is(oid)) fail("the hash of PSS must be SHA-256, SHA-384 or SHA-512");
    return Hash::kSha512;
  }

  [[nodiscard]] bool AllowRecovery() const override { return false; }
  [[nodiscard]] std::size_t SaltLen(std::size_t /*digest*/) const override { return saltBytes; }
  [[nodiscard]] std::size_t MinPadLen(std::size_t /*digest*/) const override { return 0; }
  [[nodiscard]] const CryptoPP::MaskGeneratingFunction& GetMGF() const override { return mask_; }

  CryptoPP::P1363_MGF1 mask_;
};

/// RFC 8017, sections 8.1.2 and 8.2.2. Crypto++'s verifiers take any length, and s + n for s.
bool verifyRsa(Bytes signature, const RsaKey& key, const Hashed& message,
               const CryptoPP::PK_SignatureMessageEncodingMethod& padding) {
  if (signature.size() != key.n.ByteCount() || integerOf(signature) >= key.n) return false;
  const Integer m = a_exp_b_mod_c(integerOf(signature), key.e, key.n);
  const std::size_t bits = key.n.BitCount() - 1;
  SecByteBlock encoded((bits + 7) / 8);
  m.Encode(encoded.data(), encoded.size());
  return m.BitCount() <= bits &&
         padding.VerifyMessageRepresentative(*message.function, message.header, false,
                                             encoded.data(), bits);
}

bool verifyPss(const SignedFields& object, const Key& key) {
  const Pss pss(object.algorithm.parameters);
  if (key.method == Method::kPss && !key.algorithm.parameters.empty()) {
    const Pss bound(key.algorithm.parameters);  // RFC 4055, section 3.3.
    if (pss.hash != bound.hash || pss.saltBytes < bound.saltBytes)
      fail("the key is bound to other parameters of PSS");
  }
  const RsaKey rsa(key.bits);
  Hashed message(pss.hash, object.body);
  message.header = {};
  if (pss.saltBytes > (rsa.n.BitCount() - 10) / 8 - message.function->DigestSize())
    fail("the salt of PSS does not fit the key");
  return verifyRsa(object.signature, rsa, message, pss);
}

// ECDSA.

using EcdsaKey = CryptoPP::DL_PublicKey_EC<CryptoPP::ECP>;

/// These curves have prime order, so any point on one will do but the identity.
EcdsaKey ecdsaKey(const Key& key) {
  namespace ASN1 = CryptoPP::ASN1;
  const std::array curves{ASN1::secp256r1(),       ASN1::secp384r1(),
                          ASN1::secp521r1(),       ASN1::brainpoolP256r1(),
                          ASN1::brainpoolP384r1(), ASN1::brainpoolP512r1()};
  const Bytes name = readOnly(key.algorithm.parameters, der::kObjectIdentifier, "a named curve");
  const auto* const curve = std::ranges::find_if(
      curves, [&](const CryptoPP::OID& each) { return same(contentsOf(each), name); });
  if (curve == curves.end())
    fail("the curve is not P-256, P-384, P-521 or a brainpool one as large");
  const CryptoPP::DL_GroupParameters_EC<CryptoPP::ECP> group(
      curves.at(static_cast<std::size_t>(curve - curves.begin())));
  CryptoPP::ECP::Point point;
  const bool isPoint = group.GetCurve().DecodePoint(point, key.bits.data(), key.bits.size());
  if (!isPoint || point.identity || !group.GetCurve().VerifyPoint(point))
    fail("the ECDSA key is not a point on its curve");
  EcdsaKey result;
  result.Initialize(group, point);
  return result;
}

/// FIPS 186-5, section 6.4.2.
bool verifyEcdsa(Bytes signature, const EcdsaKey& key, const Hashed& message) {
  std::array<Integer, 2> numbers;
  try {
    der::Reader fields = der::openSequence(signature, "the signature");
    for (Integer& number : numbers) number = integerOf(fields.readPositive("r or s"));
    fields.requireEnd("r and s");
  } catch (const encoding::Error&) {
    return false;
  }
  Blob digest(message.function->DigestSize());
  message.function->Final(digest.data());
  const auto& group = key.GetGroupParameters();
  // The order of P-521 is longer than every digest, and the others have whole bytes.
  digest.resize(std::min<std::size_t>(digest.size(), group.GetSubgroupOrder().ByteCount()));
  return CryptoPP::DL_Algorithm_ECDSA<CryptoPP::ECP>().Verify(group, key, integerOf(digest),
                                                              numbers[0], numbers[1]);
}

// Ed25519.

const std::uint8_t* ed25519Key(const Key& key) {
  if (key.bits.size() != 32 || !key.algorithm.parameters.empty())
    fail("the Ed25519 key is malformed");
  return key.bits.data();
}

/// RFC 8032, section 5.1.7. Crypto++ also accepts S + L.
bool verifyEd25519(const SignedFields& object, const std::uint8_t* key) {
  const Bytes signature = object.signature;
  if (signature.size() != 64) return false;
  const Integer order = Integer::Power2(252) + Integer("27742317777372353535851937790883648493");
  const Integer s(&signature[32], 32, Integer::UNSIGNED, CryptoPP::LITTLE_ENDIAN_ORDER);
  return s < order && CryptoPP::Donna::ed25519_sign_open(object.body.data(), object.body.size(),
                                                         key, signature.data()) == 0;
}

}  // namespace

const char* nameOf(Bytes oid) {
  const Named* const key = find(kKeys, oid);
  const Named* const named = key != nullptr ? key : find(kSignatures, oid);
  return named != nullptr ? named->name : nullptr;
}

bool isKey(Bytes publicKeyInfo) {
  return find(kKeys, keyfile::openPublicKeyInfo(publicKeyInfo).oid) != nullptr;
}

void requireSoundKey(Bytes publicKeyInfo) {
  const Key key(publicKeyInfo);
  if (key.method == Method::kEcdsa) {
    ecdsaKey(key);
  } else if (key.method == Method::kEd25519) {
    ed25519Key(key);
  } else {
    static_cast<void>(RsaKey(key.bits));
  }
}

bool verify(const SignedFields& object, Bytes publicKeyInfo) {
  const Key key(publicKeyInfo);
  const Named* const used = find(kSignatures, object.algorithm.oid);
  if (used == nullptr) throw encoding::Error("it is not an algorithm that pqcpp has for the key");
  if (used->hash == Hash::kTooWeak) fail("its hash is broken");
  const bool isRsa = key.method == Method::kPkcs1 || key.method == Method::kPss;
  if (used->method == Method::kPss && isRsa) return verifyPss(object, key);
  if (used->method != key.method) return false;
  if (!(isRsa ? object.algorithm.hasNullOrNoParameters() : object.algorithm.parameters.empty()))
    fail("its algorithm takes no parameters");
  if (key.method == Method::kEd25519) return verifyEd25519(object, ed25519Key(key));
  const Hashed message(used->hash, object.body);
  if (key.method == Method::kEcdsa) return verifyEcdsa(object.signature, ecdsaKey(key), message);
  return verifyRsa(object.signature, RsaKey(key.bits), message,
                   CryptoPP::PKCS1v15_SignatureMessageEncodingMethod());
}

}  // namespace pqcpp::x509::classical
