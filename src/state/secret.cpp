#include "state/secret.h"

#include <cryptopp/asn.h>
#include <cryptopp/hmac.h>
#include <cryptopp/sha.h>

#include <string>

#include "api/adapter.h"
#include "api/checks.h"
#include "api/framing.h"
#include "api/key_loading.h"
#include "api/key_saving.h"
#include "common/base/constant_time.h"
#include "common/base/fixed_timing.h"
#include "encoding/error.h"
#include "encoding/names.h"
#include "keyfile/envelope.h"
#include "keyfile/recognition.h"

namespace pqcpp::state {
namespace {

using Mac = CryptoPP::HMAC<CryptoPP::SHA256>;

const SignatureScheme& statefulScheme(const Algorithm& algorithm) {
  if (algorithm.info().features.isStateful) return signatureScheme(algorithm);
  throw CryptoPP::InvalidArgument(
      describe(algorithm.info(), "this scheme keeps no state; HSS, XMSS and XMSSMT do"));
}

}  // namespace

Secret::Secret(const SignatureScheme& scheme, Bytes key)
    : scheme_(&scheme), bytes_(key.data(), key.size()) {
  run({scheme},
      [&](Arena& /*work*/) { return scheme.statefulSigning()->readPrivateKey(shape_, key); });
}

Secret Secret::generate(const Algorithm& algorithm, std::string_view parameters,
                        CryptoPP::RandomNumberGenerator& rng) {
  const SignatureScheme& scheme = statefulScheme(algorithm);
  SecByteBlock room(scheme.info().privateKeyBytes);
  MutableBytes key = bytesOf(room);
  CallersRandom random(scheme.info(), rng);
  run({.algorithm = scheme, .random = &random}, [&](Arena& /*work*/) {
    const Status status = scheme.statefulSigning()->makePrivateKey(key, parameters, random);
    if (status.outcome != Outcome::kMalformed) return status;
    throw CryptoPP::InvalidArgument(
        describe(scheme.info(), "cannot use the parameters " + quoted(parameters) + ": ") +
        status.reason);
  });
  return {scheme, key};
}

Secret Secret::load(const Algorithm& algorithm, Bytes stored,
                    const CryptoPP::PQC::LoadOptions& options) {
  const SignatureScheme& scheme = statefulScheme(algorithm);
  const FixedTiming fixedTiming;
  try {
    const bool isEncrypted = keyfile::identify(stored, keyfile::Half::kPrivate) ==
                             keyfile::Structure::kEncryptedPrivateKey;
    const SecByteBlock plain = isEncrypted ? decryptPrivateKey(stored, options)
                                           : SecByteBlock(stored.data(), stored.size());
    const keyfile::Envelope envelope = keyfile::openPrivateKeyInfo(bytesOf(plain));
    if (!scheme.info().oid.is(envelope.oid))
      encoding::fail("its private key is of another scheme than its public key");
    return {scheme, envelope.key};
  } catch (const encoding::Error& error) {
    throw CryptoPP::BERDecodeErr(std::string("cannot read the stateful key: ") + error.what());
  }
}

SecByteBlock Secret::save(const CryptoPP::PQC::SaveOptions& options,
                          CryptoPP::RandomNumberGenerator& rng) const {
  if (Access::form(options))
    throw CryptoPP::InvalidArgument(describe(scheme_->info(), "its key files have one form"));
  const FixedTiming fixedTiming;
  return underAnyPassword(*scheme_, keyfile::encodePrivateKeyInfo(scheme_->info().oid, bytes()),
                          options, rng);
}

SecByteBlock Secret::sealTrees(Bytes nodes) const {
  const FixedTiming fixedTiming;
  SecByteBlock sealed(nodes.size() + Mac::DIGESTSIZE);
  const MutableBytes tag = append(bytesOf(sealed), nodes);
  Mac(bytes_.data(), bytes_.size()).CalculateDigest(tag.data(), nodes.data(), nodes.size());
  ct::declassify(tag);  // It is stored.
  return sealed;
}

Bytes Secret::openTrees(Bytes sealed) const {
  if (sealed.size() != shape_.savedBytes + Mac::DIGESTSIZE) return {};
  const Bytes nodes = sealed.first(shape_.savedBytes);
  return ct::Mask::ifEqual(bytesOf(sealTrees(nodes)), sealed).declassify() ? nodes : Bytes();
}

}  // namespace pqcpp::state
