// pqcpp's prime curves alone. No public class offers them so, and a shared library hides them.
#include <cryptopp/sha.h>

#include "bench/contenders.h"
#include "bench/peers/peers.h"
#include "bench/subjects.h"
#include "common/curves/curve.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {
namespace {

/// The library's own choice, which PQCPP_BACKEND may change.
const ec::Operations& operationsOf(const ec::Curve& curve) {
  const bool isPortable = CryptoPP::PQC::Scheme::All().front().Backend() == "portable";
  return curve.on(isPortable ? Backend::kPortable : kBackends.back());
}

void generate(const ec::Operations& ec, const Case& c, MutableBytes scalar, MutableBytes point) {
  const auto coins = coinsFor<ec::kMaxBytes + 8>(c);
  ec.reduceToScalar(scalar, Bytes(coins).first(scalar.size() + 8));
  ec.derivePoint(point, scalar);
}

/// As a KEM, whose ciphertext is an ephemeral public key.
template <const ec::Curve& kCurve>
Operations ecdh(const Case& /*keys*/) {
  const ec::Operations& ec = operationsOf(kCurve);
  return {[&ec](Case& c) { generate(ec, c, c.privateKey, c.publicKey); },
          [&ec](Case& c) {
            ByteArray<kCurve.bytes> ephemeral;
            generate(ec, c, ephemeral, c.output);
            static_cast<void>(ec.agree(c.secret, ephemeral, c.publicKey));
          },
          [&ec](Case& c) { static_cast<void>(ec.agree(c.secret, c.privateKey, c.output)); }};
}

template <class Hash>
ByteArray<Hash::DIGESTSIZE> digestOf(const Case& c) {
  ByteArray<Hash::DIGESTSIZE> digest;
  Hash().CalculateDigest(digest.data(), c.message.data(), c.message.size());
  return digest;
}

template <const ec::Curve& kCurve, class Hash>
Operations ecdsa(const Case& /*keys*/) {
  const ec::Operations& ec = operationsOf(kCurve);
  return {[&ec](Case& c) { generate(ec, c, c.privateKey, c.publicKey); },
          [&ec](Case& c) {
            c.outputLength = kCurve.signatureBytes();
            ec.sign(c.output, c.privateKey, digestOf<Hash>(c), coinsFor<32>(c));
          },
          [&ec](Case& c) {
            c.accepted =
                ec.verify(Bytes(c.output).first(c.outputLength), c.publicKey, digestOf<Hash>(c));
          }};
}

}  // namespace

void addCurves(std::vector<Contender>& all) {
  const auto add = [&](const char* scheme, Operations (*prepare)(const Case&)) {
    all.push_back({scheme, "pqcpp-curves", prepare, Agreement::kOtherScheme});
  };
  add(kEcdh, ecdh<ec::kP256>);
  add(kEcdhP384, ecdh<ec::kP384>);
  add(kEcdsa, ecdsa<ec::kP256, CryptoPP::SHA256>);
  add(kEcdsaP384, ecdsa<ec::kP384, CryptoPP::SHA384>);
}

}  // namespace pqcpp::bench
