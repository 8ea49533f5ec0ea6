#include "pqcpp/signature.h"

#include <string>
#include <string_view>

#include "api/access.h"
#include "api/accumulator.h"
#include "api/adapter.h"
#include "api/checks.h"
#include "api/framing.h"
#include "core/signature_scheme.h"
#include "core/stateful.h"

namespace CryptoPP::PQC {
namespace {

using pqcpp::Access;
using pqcpp::ExternalMu;
using pqcpp::SigningAccumulator;
using pqcpp::VerifyingAccumulator;

template <class Operation>
const pqcpp::SignatureScheme& schemeOf(const Operation& operation) {
  return signatureScheme(Access::algorithm(operation.GetKey().GetScheme()), operation.GetOptions());
}

template <class Derived>
Derived& ownAccumulator(PK_MessageAccumulator& accumulator, const KeyBase& key) {
  auto* const derived = dynamic_cast<Derived*>(&accumulator);
  if (derived != nullptr && derived->isFor(key)) return *derived;
  throw InvalidArgument(key.AlgorithmName() +
                        ": the accumulator was made for another key or operation");
}

/// Crypto++'s filters take every signature to be SignatureLength() bytes long. All that they show
/// of themselves is their request for an accumulator.
void requireFixedLength(const pqcpp::SignatureScheme& scheme) {
  const pqcpp::Features& features = scheme.info().features;
  if (!features.signaturesVaryInLength) return;
  const std::string padded =
      features.paddedSet.empty() ? "" : std::string(features.paddedSet) + ", or ";
  throw NotImplemented(
      describe(scheme.info(),
               "its signatures vary in length, which filters and accumulators cannot handle; use " +
                   padded + "SignStream() and VerifyStream()"));
}

const ExternalMu& externalMuOf(const pqcpp::SignatureScheme& scheme) {
  if (const ExternalMu* external = scheme.externalMu()) return *external;
  throw InvalidArgument(describe(scheme.info(), "this scheme has no external mu; ML-DSA has"));
}

/// Feeding may draw a nonce, and a generator that throws must leave the signature zero.
template <class Feed>
std::size_t signWhole(const SignerBase& signer, RandomNumberGenerator& rng, byte* signature,
                      const Feed& feed) {
  SigningAccumulator accumulator(signer, rng);
  const MutableByteView output(signature, signer.SignatureLength());
  pqcpp::wipingOnFailure({output}, [&] { feed(accumulator); });
  return accumulator.sign(rng, signature);
}

template <class Feed>
SecByteBlock computeMu(const VerifierBase& verifier, const Feed& feed) {
  const ExternalMu& scheme = externalMuOf(schemeOf(verifier));
  VerifyingAccumulator accumulator(verifier);
  feed(accumulator);
  SecByteBlock mu(ExternalMu::kBytes);
  accumulator.finishMu(scheme, pqcpp::bytesOf(mu));
  return mu;
}

}  // namespace

// Signing.

void SignerBase::SetOptions(const SignatureOptions& options) {
  m_options = pqcpp::withPreHashOf(GetKey(), options);
  if (!GetKey().IsEmpty()) schemeOf(*this);  // Refuses an option now, rather than at the first use.
}

bool SignerBase::IsProbabilistic() const { return drawsRandomBytes(schemeOf(*this), m_options); }

SecByteBlock SignerBase::Sign(RandomNumberGenerator& rng, ByteView message) const {
  SecByteBlock signature(SignatureLength());
  signature.resize(SignMessage(rng, message.data(), message.size(), signature.data()));
  return signature;
}

std::size_t SignerBase::SignMessage(RandomNumberGenerator& rng, const byte* message,
                                    std::size_t length, byte* signature) const {
  if (schemeOf(*this)
          .info()
          .features.readsMessageTwice) {  // An accumulator would copy the message.
    return GetKey().GetScheme().Signature({signature, SignatureLength()}, {message, length},
                                          Access::state(GetKey())->bytes,
                                          pqcpp::withPreHashOf(GetKey(), m_options), rng);
  }
  return signWhole(*this, rng, signature,
                   [&](SigningAccumulator& accumulator) { accumulator.Update(message, length); });
}

SecByteBlock SignerBase::SignStream(RandomNumberGenerator& rng, std::istream& stream) const {
  SecByteBlock signature(SignatureLength());
  signature.resize(SignStream(rng, stream, signature.data()));
  return signature;
}

std::size_t SignerBase::SignStream(RandomNumberGenerator& rng, std::istream& stream,
                                   byte* signature) const {
  return signWhole(*this, rng, signature,
                   [&](SigningAccumulator& accumulator) { accumulator.readWhole(stream); });
}

SecByteBlock SignerBase::SignMu(RandomNumberGenerator& rng, ByteView mu) const {
  const pqcpp::SignatureScheme& scheme = schemeOf(*this);
  const ExternalMu& external = externalMuOf(scheme);
  requireBuffers(scheme.info(), {}, {{"mu", mu, ExternalMu::kBytes}});
  SecByteBlock signature(SignatureLength());
  pqcpp::CallersRandom random(scheme.info(), rng);
  const pqcpp::ExpandedKey& key = Access::state(GetKey())->expanded();
  pqcpp::run({scheme, scheme.memory().privateUse.expanded, {}, &random}, [&](pqcpp::Arena& work) {
    return external.signMu(work, pqcpp::bytesOf(signature), mu, key,
                           IsProbabilistic() ? &random : nullptr);
  });
  return signature;
}

PK_MessageAccumulator* SignerBase::NewSignatureAccumulator(RandomNumberGenerator& rng) const {
  requireFixedLength(schemeOf(*this));
  return new SigningAccumulator(*this, rng);
}

void SignerBase::InputRecoverableMessage(PK_MessageAccumulator& /*accumulator*/,
                                         const byte* /*message*/, std::size_t length) const {
  if (length != 0) throw NotImplemented(AlgorithmName() + ": this scheme has no message recovery");
}

std::size_t SignerBase::SignAndRestart(RandomNumberGenerator& rng,
                                       PK_MessageAccumulator& accumulator, byte* signature,
                                       bool /*restart*/) const {
  return ownAccumulator<SigningAccumulator>(accumulator, GetKey()).sign(rng, signature);
}

// Verification.

void VerifierBase::SetOptions(const SignatureOptions& options) {
  m_options = pqcpp::withPreHashOf(GetKey(), options);
  if (!GetKey().IsEmpty()) schemeOf(*this);
}

std::size_t VerifierBase::SignatureLength() const {
  const std::optional<pqcpp::KeyShape> shape =
      GetKey().IsEmpty() ? std::nullopt : statefulShapeOf(*Access::state(GetKey()));
  return shape ? shape->signatureBytes : GetKey().GetScheme().SignatureLength();
}

bool VerifierBase::IsProbabilistic() const { return drawsRandomBytes(schemeOf(*this), m_options); }

bool VerifierBase::Verify(ByteView message, ByteView signature) const {
  VerifyingAccumulator accumulator(*this);
  accumulator.setSignature(signature);
  accumulator.Update(message.data(), message.size());
  return accumulator.verify();
}

bool VerifierBase::VerifyMessage(const byte* message, std::size_t length, const byte* signature,
                                 std::size_t signatureLength) const {
  return Verify({message, length}, {signature, signatureLength});
}

bool VerifierBase::VerifyStream(std::istream& stream, ByteView signature) const {
  VerifyingAccumulator accumulator(*this);
  accumulator.setSignature(signature);
  accumulator.read(stream);
  return accumulator.verify();
}

bool VerifierBase::VerifyStream(std::istream& stream, const byte* signature,
                                std::size_t length) const {
  return VerifyStream(stream, {signature, length});
}

SecByteBlock VerifierBase::ComputeMu(ByteView message) const {
  return computeMu(*this, [&](VerifyingAccumulator& accumulator) {
    accumulator.Update(message.data(), message.size());
  });
}

SecByteBlock VerifierBase::ComputeMu(std::istream& stream) const {
  return computeMu(*this, [&](VerifyingAccumulator& accumulator) { accumulator.read(stream); });
}

bool VerifierBase::VerifyMu(ByteView mu, ByteView signature) const {
  const pqcpp::SignatureScheme& scheme = schemeOf(*this);
  const ExternalMu& external = externalMuOf(scheme);
  requireBuffers(scheme.info(), {}, {{"mu", mu, ExternalMu::kBytes}});
  const pqcpp::ExpandedKey& key = Access::state(GetKey())->expanded();
  return runVerification(scheme, scheme.memory().publicUse.expanded, [&](pqcpp::Arena& work) {
    return external.verifyMu(work, signature, mu, key);
  });
}

PK_MessageAccumulator* VerifierBase::NewVerificationAccumulator() const {
  requireFixedLength(schemeOf(*this));
  return new VerifyingAccumulator(*this);
}

void VerifierBase::InputSignature(PK_MessageAccumulator& accumulator, const byte* signature,
                                  std::size_t length) const {
  ownAccumulator<VerifyingAccumulator>(accumulator, GetKey())
      .setSignature(ByteView(signature, length));
}

bool VerifierBase::VerifyAndRestart(PK_MessageAccumulator& accumulator) const {
  return ownAccumulator<VerifyingAccumulator>(accumulator, GetKey()).verifyForFilter();
}

DecodingResult VerifierBase::RecoverAndRestart(byte* /*recovered*/,
                                               PK_MessageAccumulator& accumulator) const {
  return VerifyAndRestart(accumulator) ? DecodingResult(0) : DecodingResult();
}

// Their virtual tables. The registry has the members that let one take any scheme.
template class RuntimePrivateKey<SchemeKind::Signature>;
template class RuntimePublicKey<SchemeKind::Signature>;

}  // namespace CryptoPP::PQC
