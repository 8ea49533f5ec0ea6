// The composites of ML-DSA and ECDSA, whose keys are a point and an ECPrivateKey (RFC 5915).
#include <cryptopp/shake.h>

#include <algorithm>
#include <optional>
#include <string>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "composite/ecdsa.h"
#include "composite/scheme.h"
#include "encoding/der.h"

namespace pqcpp::composite {
namespace {

using encoding::fail;

class WithEcdsa final : public Scheme {
 public:
  constexpr explicit WithEcdsa(const EcdsaSet& set) : Scheme(set), p_(&set.traditional) {}

  [[nodiscard]] std::size_t privateKeyLength(Bytes privateKey) const override {
    return statedLength(privateKey, kSeedBytes, info().privateKeyBytes);
  }

  /// A filter adds the message's first bytes to a short signature, or else its last bytes in front.
  Status checkCut(Bytes signature) const override {
    constexpr std::size_t kMostMissingBytes = 8;  // Under one signature in 2^40 lacks more.
    const Bytes half = signature.subspan(mlDsaSizes().signatureBytes);
    for (std::size_t size = half.size() - kMostMissingBytes; size < half.size(); ++size) {
      PQCPP_TRY(require(
          !ecdsa().isWellFormed(half.first(size)) && !ecdsa().isWellFormed(half.last(size)),
          "the signature is shorter than SignatureLength(), so a filter cannot tell it from the "
          "message; use Verify() or VerifyStream()"));
    }
    return kOk;
  }

 private:
  struct PrivateKey {
    Bytes scalar;
    std::optional<Bytes> point;
  };

  [[nodiscard]] const ec::Operations& curve() const { return p_->curve->on(backend()); }
  [[nodiscard]] Ecdsa ecdsa() const { return {*p_->curve, p_->hash, backend()}; }

  /// The draft has the curve's name and no point. Earlier ones differed, so both may be there or
  /// not.
  [[nodiscard]] PrivateKey decodePrivateKey(Bytes encoding) const {
    der::Reader fields = der::openSequence(encoding, "an ECPrivateKey");
    if (fields.readUnsigned("the ECDSA key's version") != 1)
      fail("the ECDSA key's version must be 1");
    PrivateKey key{fields.read(der::kOctetString, "the ECDSA scalar"), std::nullopt};
    if (fields.nextIs(der::kConstructed0)) {
      der::Reader parameters(fields.read(der::kConstructed0, "the curve"));
      const Bytes name = parameters.read(der::kObjectIdentifier, "the name of a curve");
      parameters.requireEnd("the curve's name");
      ct::declassify(name);  // The scheme's name has it too.
      if (!p_->oid.is(name)) fail("the ECDSA key is not on " + std::string(p_->curve->name));
    }
    if (fields.nextIs(der::kConstructed1)) {
      der::Reader point(fields.read(der::kConstructed1, "the ECDSA public key"));
      key.point = point.readBits(der::kBitString, "the ECDSA public key");
      point.requireEnd("the ECDSA public key");
    }
    fields.requireEnd("the ECDSA key's fields");

    if (key.scalar.size() != p_->curve->bytes)
      fail(encoding::describeLength("ECDSA scalar", p_->curve->bytes, key.scalar.size()));
    if (!curve().isScalar(key.scalar).declassify())  // True of every real key.
      fail("the ECDSA scalar is zero, or not below the curve's order");
    return key;
  }

  /// The scalar is SHAKE256(seed), 8 bytes longer than itself, modulo the order.
  void generateTraditional(MutableBytes publicKey, MutableBytes privateKey,
                           Bytes seed) const override {
    SecByteBlock wide(p_->curve->bytes + 8);
    CryptoPP::SHAKE256(static_cast<unsigned>(wide.size()))
        .CalculateDigest(wide.data(), seed.data(), seed.size());
    SecByteBlock scalar(p_->curve->bytes);
    curve().reduceToScalar(bytesOf(scalar), bytesOf(wide));
    curve().derivePoint(publicKey, bytesOf(scalar));

    const SecByteBlock name = der::element(der::kObjectIdentifier, {p_->oid.contents()});
    append(privateKey,
           bytesOf(der::element(der::kSequence,
                                {bytesOf(der::unsignedInteger(1)),
                                 bytesOf(der::element(der::kOctetString, {bytesOf(scalar)})),
                                 bytesOf(der::element(der::kConstructed0, {bytesOf(name)}))})));
  }

  void recoverTraditional(MutableBytes publicKey, Bytes privateKey) const override {
    const PrivateKey key = decodePrivateKey(privateKey);
    curve().derivePoint(publicKey, key.scalar);
    if (key.point && !std::ranges::equal(*key.point, publicKey))
      fail("the ECDSA key holds a public key that is not its own, or is compressed");
  }

  void checkTraditional(Bytes publicKey) const override {
    if (const ec::PointFault fault = curve().checkPoint(publicKey); fault != ec::PointFault::kNone)
      fail(ec::reasonFor(fault));
  }

  Status signTraditional(MutableBytes signature, Bytes message, Bytes privateKey,
                         Bytes /*publicKey*/, Random* random) const override {
    Wiped<ByteArray<Ecdsa::kNoiseBytes>> noise;
    noise.fill(0);
    if (random != nullptr) PQCPP_TRY(random->fill(noise));
    ecdsa().signAtFullLength(signature, message, decodePrivateKey(privateKey).scalar, noise);
    return kOk;
  }

  [[nodiscard]] bool verifyTraditional(Bytes signature, Bytes message,
                                       Bytes publicKey) const override {
    return ecdsa().verify(signature, message, publicKey);
  }

  const EcdsaParameters* p_;
};

}  // namespace
}  // namespace pqcpp::composite

PQCPP_IMPLEMENT_COMPOSITES(kCompositeEcdsaSets, WithEcdsa)
