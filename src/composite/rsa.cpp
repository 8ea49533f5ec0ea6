#include "composite/rsa.h"

#include <cryptopp/integer.h>
#include <cryptopp/pkcspad.h>
#include <cryptopp/pssr.h>
#include <cryptopp/rsa.h>

#include <algorithm>
#include <bit>

#include "common/base/constant_time.h"
#include "composite/hasher.h"
#include "encoding/error.h"

namespace pqcpp::composite::rsa {
namespace {

using CryptoPP::Integer;

/// Answers PSS's one request for random bytes.
class Salt final : public CryptoPP::RandomNumberGenerator {
 public:
  explicit Salt(Bytes bytes) : bytes_(bytes) {}
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    append({output, size}, bytes_.first(size));
  }

 private:
  Bytes bytes_;
};

/// Returns use(Crypto++'s encoding method, the DigestInfo header that it takes).
template <class Use>
auto withPadding(Padding padding, Hash hash, const Use& use) {
  if (padding == Padding::kPss)
    return use(CryptoPP::PSS::SignatureMessageEncodingMethod(), CryptoPP::HashIdentifier());
  using Method = CryptoPP::PKCS1v15::SignatureMessageEncodingMethod;
  using Headers = Method::HashIdentifierLookup;
  return use(Method(),
             hash == Hash::kSha256   ? Headers::HashIdentifierLookup2<CryptoPP::SHA256>::Lookup()
             : hash == Hash::kSha384 ? Headers::HashIdentifierLookup2<CryptoPP::SHA384>::Lookup()
                                     : Headers::HashIdentifierLookup2<CryptoPP::SHA512>::Lookup());
}

}  // namespace

std::size_t PublicKey::bits() const {
  return 8 * n.size() - static_cast<std::size_t>(std::countl_zero(n.front()));
}

PublicKey readModulusAndExponent(der::Reader& fields) {
  const Bytes n = fields.readPositive("the RSA modulus");
  ct::declassify(n);  // Also within a private key.
  const std::uint32_t e = fields.readUnsigned("the RSA public exponent");
  if (n.back() % 2 == 0) encoding::fail("the RSA modulus is even");
  if (e % 2 == 0 || e == 1) encoding::fail("the RSA public exponent must be odd and at least 3");
  return {n, e};
}

PublicKey decodePublicKey(Bytes encoding) {
  der::Reader fields = der::openSequence(encoding, "an RSAPublicKey");
  const PublicKey key = readModulusAndExponent(fields);
  fields.requireEnd("the RSA public exponent");
  return key;
}

SecByteBlock encodePublicKey(const PublicKey& key) {
  return der::element(der::kSequence,
                      {bytesOf(der::positiveInteger(key.n)), bytesOf(der::unsignedInteger(key.e))});
}

void encodeMessage(MutableBytes encoded, const RsaParameters& p, Bytes message, Bytes salt) {
  Hasher hasher(p.hash);
  hasher.absorb(message);
  Salt source(salt);
  withPadding(p.padding, p.hash,
              [&](const CryptoPP::PK_SignatureMessageEncodingMethod& method, auto header) {
                method.ComputeMessageRepresentative(source, nullptr, 0, hasher.function(), header,
                                                    message.empty(), encoded.data(), p.bits - 1);
              });
}

bool verify(Bytes signature, Bytes message, const PublicKey& key, Padding padding, Hash hash) {
  // Sections 8.1.2 and 5.2.2, step 1 of each. Crypto++ takes any length, and s + n for s.
  if (signature.size() != key.n.size() || !std::ranges::lexicographical_compare(signature, key.n))
    return false;
  CryptoPP::RSAFunction function;
  function.Initialize(Integer(key.n.data(), key.n.size()),
                      Integer(Integer::POSITIVE, CryptoPP::lword{key.e}));
  const Integer m = function.ApplyFunction(Integer(signature.data(), signature.size()));

  const std::size_t encodedBits = key.bits() - 1;
  if (m.BitCount() > encodedBits) return false;
  SecByteBlock encoded((encodedBits + 7) / 8);
  m.Encode(encoded.data(), encoded.size());
  Hasher hasher(hash);
  hasher.absorb(message);
  return withPadding(
      padding, hash, [&](const CryptoPP::PK_SignatureMessageEncodingMethod& method, auto header) {
        return encodedBits >= method.MinRepresentativeBitLength(header.second,
                                                                hasher.function().DigestSize()) &&
               method.VerifyMessageRepresentative(hasher.function(), header, message.empty(),
                                                  encoded.data(), encodedBits);
      });
}

}  // namespace pqcpp::composite::rsa
