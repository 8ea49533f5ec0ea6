#include "api/accumulator.h"

#include <cryptopp/secblock.h>

#include <algorithm>
#include <istream>
#include <utility>

#include "api/checks.h"
#include "api/held_message.h"
#include "api/streams.h"

namespace pqcpp {

using CryptoPP::PQC::ByteView;

Accumulator::Accumulator(const CryptoPP::PQC::KeyBase& key,
                         const CryptoPP::PQC::SignatureOptions& options)
    : key_(Access::state(key)),
      options_(withPreHashOf(key, options)),
      scheme_(signatureScheme(*key_->algorithm, options_)) {}

Sink& Accumulator::sink() {
  if (!sink_) {
    framing_.emplace(scheme_, options_);
    sink_ = newSink();
    sink_->absorb(prefix());
  }
  return *sink_;
}

void Accumulator::Update(const CryptoPP::byte* input, std::size_t length) {
  if (length == 0) return;
  const ByteView part(input, length);
  Sink& started = sink();
  started.absorb(framing_->pass(part));
}

void Accumulator::Restart() { sink_.reset(); }

void Accumulator::read(std::istream& stream) { readToEnd(scheme_.info(), stream, *this); }

std::unique_ptr<Sink> Accumulator::endMessage() {
  Sink& started = sink();
  started.absorb(framing_->finish());
  return std::move(sink_);
}

std::unique_ptr<Sink> SigningAccumulator::newSink() {
  if (scheme_.info().features.readsMessageTwice && !canRewind_)
    return holdForSigning(scheme_, *key_, prefix().size());
  CallersRandom random(scheme_.info(), *rng_);
  auto signing = std::make_unique<StreamedSigning>(
      *key_, drawsRandomBytes(scheme_, options_) ? &random : nullptr);
  if (random.wasDrawnFrom()) nonceOrigin_.emplace();
  return signing;
}

void SigningAccumulator::readWhole(std::istream& stream) {
  // With a pre-hash, the scheme reads only the digest twice.
  if (!scheme_.info().features.readsMessageTwice || options_.GetPreHash() || !stream.good())
    return read(stream);
  // The buffer's own calls leave the stream's state, and its exception mask, out of this.
  const std::streampos start = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
  canRewind_ =
      start != std::streampos(-1) && stream.rdbuf()->pubseekpos(start, std::ios::in) == start;
  read(stream);
  if (!canRewind_) return;

  static_cast<StreamedSigning&>(sink()).rewind();
  sink().absorb(prefix());
  if (stream.rdbuf()->pubseekpos(start, std::ios::in) != start)
    throw streamError(scheme_.info(),
                      "the message's stream could not go back to be read a second time");
  stream.clear();
  read(stream);
}

std::size_t SigningAccumulator::sign(CryptoPP::RandomNumberGenerator& rng,
                                     CryptoPP::byte* signature) {
  const SchemeInfo& info = scheme_.info();
  const CryptoPP::PQC::MutableByteView output(signature, info.outputBytes);
  CallersRandom random(info, rng);
  return wipingOnFailure({output}, [&] {
    const std::unique_ptr<Sink> signing = endMessage();
    // Two Falcon signatures of one nonce and message differ by a short vector of the secret
    // lattice.
    if (nonceOrigin_) nonceOrigin_->requireSameProcess(info.name);
    return static_cast<SigningSink&>(*signing).finish(
        output, drawsRandomBytes(scheme_, options_) ? &random : nullptr);
  });
}

std::unique_ptr<Sink> VerifyingAccumulator::newSink() {
  if (scheme_.info().features.needsSignatureFirst && !signature_)
    return holdForVerification(scheme_, *key_, prefix().size());
  return std::make_unique<StreamedVerification>(*key_, signature_ ? Bytes(*signature_) : Bytes());
}

void VerifyingAccumulator::Restart() {
  Accumulator::Restart();
  signature_.reset();
}

void VerifyingAccumulator::setSignature(Bytes signature) {
  // A filter that has given the signature up front gives an empty one at the end.
  if (signature.empty() && signature_) return;
  // One byte too many is as wrong as any number.
  const Bytes kept = signature.first(std::min(signature.size(), scheme_.info().outputBytes + 1));
  signature_.emplace(kept.begin(), kept.end());
}

bool VerifyingAccumulator::verify() {
  bool isValid = false;
  try {
    if (signature_) isValid = static_cast<VerifyingSink&>(*endMessage()).finish(*signature_);
  } catch (...) {
    Restart();
    throw;
  }
  Restart();
  return isValid;
}

/// Whether SignatureLength() bytes, as a filter cuts them off, can be a whole signature.
Status VerifyingAccumulator::checkCut(Bytes signature) const {
  const std::optional<KeyShape> shape = statefulShapeOf(*key_);
  if (!shape)
    return signature.size() == scheme_.info().outputBytes ? scheme_.checkCut(signature) : kOk;
  const std::size_t length =
      scheme_.statefulSigning()->signatureBytesIn(signature, bytesOf(key_->bytes));
  return require(shape->capacity != 0 || (length != 0 && length == signature.size()),
                 "the signature is malformed, or its levels differ from the key's top one, so that "
                 "a filter cannot tell its length; use Verify() or VerifyStream()");
}

bool VerifyingAccumulator::verifyForFilter() {
  const Status cut = checkCut(signature_ ? Bytes(*signature_) : Bytes());
  const bool isValid = verify();
  if (isValid || cut.ok()) return isValid;
  throw CryptoPP::InvalidDataFormat(describe(scheme_.info(), cut.reason));
}

void VerifyingAccumulator::finishMu(const ExternalMu& scheme, MutableBytes mu) {
  static_cast<StreamedVerification&>(*endMessage()).finishMu(scheme, mu);
}

}  // namespace pqcpp
