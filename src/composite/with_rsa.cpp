// The composites of ML-DSA and RSA, whose keys are RSAPublicKey and RSAPrivateKey (RFC 8017).
#include <string>

#include "common/base/constant_time.h"
#include "common/rsa/private_key.h"
#include "composite/rsa.h"
#include "composite/rsa_generation.h"
#include "composite/scheme.h"
#include "encoding/der.h"

namespace pqcpp::composite {
namespace {

using encoding::fail;
using pqcpp::rsa::PrivateKey;

class WithRsa final : public Scheme {
 public:
  constexpr explicit WithRsa(const RsaSet& set) : Scheme(set), p_(set.traditional) {}

  [[nodiscard]] std::size_t publicKeyLength(Bytes publicKey) const override {
    return statedLength(publicKey, mlDsaSizes().publicKeyBytes, info().publicKeyBytes);
  }

  [[nodiscard]] std::size_t privateKeyLength(Bytes privateKey) const override {
    return statedLength(privateKey, kSeedBytes, info().privateKeyBytes);
  }

  [[nodiscard]] std::size_t publicHalfLength(Bytes privateKey) const override {
    return mlDsaSizes().publicKeyBytes + namingErrors([&] {
             return publicHalfOf(decodePrivateKey(privateKey.subspan(kSeedBytes))).size();
           });
  }

 private:
  using Encoded = ByteArray<pqcpp::rsa::kMaxModulusBytes>;
  using Salt = ByteArray<digestBytes(Hash::kSha512)>;

  [[nodiscard]] const pqcpp::rsa::Operations& arithmetic() const {
    return operationsFor<pqcpp::rsa::Operations>(backend());
  }

  static SecByteBlock publicHalfOf(const PrivateKey& key) {
    return rsa::encodePublicKey({key.n, key.e});
  }

  void requireSize(const rsa::PublicKey& key) const {
    if (key.bits() == p_.bits) return;
    fail("the RSA modulus must have " + std::to_string(p_.bits) + " bits, but has " +
         std::to_string(key.bits()));
  }

  /// Checks the layout and the lengths, which are public.
  [[nodiscard]] PrivateKey decodePrivateKey(Bytes encoding) const {
    der::Reader fields = der::openSequence(encoding, "an RSAPrivateKey");
    if (fields.readUnsigned("the RSA key's version") != 0)
      fail("the RSA key's version must be 0, which is for two primes");
    const rsa::PublicKey publicKey = rsa::readModulusAndExponent(fields);
    requireSize(publicKey);
    const auto read = [&](const char* what, std::size_t maxBits) {
      const Bytes number = fields.readPositive(what);
      if (8 * number.size() > maxBits)
        fail(std::string(what) + " has over " + std::to_string(maxBits) + " bits");
      return number;
    };
    const std::size_t half = p_.bits / 2;
    const PrivateKey key{.n = publicKey.n,
                         .e = publicKey.e,
                         .d = read("the RSA private exponent", p_.bits),
                         .p = read("the RSA prime p", half),
                         .q = read("the RSA prime q", half),
                         .dP = read("the RSA exponent dP", half),
                         .dQ = read("the RSA exponent dQ", half),
                         .qInv = read("the RSA coefficient", half)};
    fields.requireEnd("the RSA coefficient");
    if (key.p.size() + key.q.size() != key.n.size()) fail("the RSA primes are too short for n");
    return key;
  }

  void applyPrivateKey(MutableBytes signature, const PrivateKey& key, Bytes message,
                       Bytes salt) const {
    Encoded room{};
    const MutableBytes encoded = MutableBytes(room).first(key.n.size());
    rsa::encodeMessage(encoded, p_, message, salt);
    if (!arithmetic().sign(signature, key, encoded))
      fail("the RSA private key is damaged: its signature would not verify");
  }

  void generateTraditional(MutableBytes publicKey, MutableBytes privateKey,
                           Bytes seed) const override {
    append(privateKey, bytesOf(rsa::generatePrivateKey(p_.bits, seed)));
    append(publicKey, bytesOf(publicHalfOf(decodePrivateKey(privateKey))));
  }

  void recoverTraditional(MutableBytes publicKey, Bytes privateKey) const override {
    const PrivateKey key = decodePrivateKey(privateKey);
    if (!arithmetic().isConsistent(key))
      fail("the numbers of the RSA private key do not agree with each other");
    Encoded trial{};  // It fails for nearly every p or q that is not prime.
    applyPrivateKey(MutableBytes(trial).first(key.n.size()), key, {}, Salt{});
    append(publicKey, bytesOf(publicHalfOf(key)));
  }

  void checkTraditional(Bytes publicKey) const override {
    requireSize(rsa::decodePublicKey(publicKey));
  }

  Status signTraditional(MutableBytes signature, Bytes message, Bytes privateKey,
                         Bytes /*publicKey*/, Random* random) const override {
    Salt salt{};
    if (random != nullptr && p_.padding == Padding::kPss) {
      PQCPP_TRY(random->fill(MutableBytes(salt).first(digestBytes(p_.hash))));
      ct::declassify(salt);  // Verification recovers it.
    }
    applyPrivateKey(signature, decodePrivateKey(privateKey), message, salt);
    return kOk;
  }

  [[nodiscard]] bool verifyTraditional(Bytes signature, Bytes message,
                                       Bytes publicKey) const override {
    return rsa::verify(signature, message, rsa::decodePublicKey(publicKey), p_.padding, p_.hash);
  }

  RsaParameters p_;
};

}  // namespace
}  // namespace pqcpp::composite

PQCPP_IMPLEMENT_COMPOSITES(kCompositeRsaSets, WithRsa)
