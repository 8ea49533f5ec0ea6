#include "api/accumulator.h"

#include <cryptopp/secblock.h>

#include <algorithm>
#include <istream>
#include <string>
#include <utility>

#include "api/checks.h"

namespace pqcpp {

using CryptoPP::PQC::ByteView;

Accumulator::Accumulator(const CryptoPP::PQC::KeyBase& key, CryptoPP::PQC::SignatureOptions options)
    : key_(Access::state(key)),
      options_(std::move(options)),
      scheme_(signatureScheme(*key_->algorithm, options_)) {}

void Accumulator::start() {
  if (sink_) return;
  framing_.emplace(scheme_, options_);
  sink_ = newSink();
  sink_->absorb(framing_->prefix());
}

void Accumulator::Update(const CryptoPP::byte* input, std::size_t length) {
  if (length != 0) absorb(ByteView(input, length));
}

void Accumulator::absorb(Bytes part) {
  start();
  sink_->absorb(framing_->pass(part));
}

void Accumulator::Restart() { sink_.reset(); }

void Accumulator::read(std::istream& stream) {
  const auto failure = [&](const std::string& problem) {
    return CryptoPP::Exception(CryptoPP::Exception::IO_ERROR, describe(scheme_.info(), problem));
  };
  // Otherwise a file that did not open would pass for the empty message.
  if (!stream.good())
    throw failure("the message's stream is not open, has failed, or is at its end");
  CryptoPP::SecByteBlock chunk(std::size_t{1} << 14);
  while (stream.good()) {
    try {
      stream.read(reinterpret_cast<char*>(chunk.data()),
                  static_cast<std::streamsize>(chunk.size()));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The stream's state tells an error from the end.
    }
    Update(chunk.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad() || !stream.eof())
    throw failure("the message's stream could not be read to its end");
}

std::unique_ptr<MessageSink> Accumulator::endMessage() {
  start();
  sink_->absorb(framing_->finish());
  return std::move(sink_);
}

std::unique_ptr<MessageSink> SigningAccumulator::newSink() const {
  std::unique_ptr<Signing> signing = scheme_.startSigning(*key_->expanded);
  CallersRandom random(scheme_.info(), *rng_);
  signing->begin(drawsRandomBytes(scheme_, options_) ? &random : nullptr);
  return signing;
}

std::size_t SigningAccumulator::sign(CryptoPP::RandomNumberGenerator& rng,
                                     CryptoPP::byte* signature) {
  const SchemeInfo& info = scheme_.info();
  const CryptoPP::PQC::MutableByteView output(signature, info.outputBytes);
  CallersRandom random(info, rng);
  return guarded(info, {output}, [&] {
    return static_cast<Signing&>(*endMessage())
        .finish(output, drawsRandomBytes(scheme_, options_) ? &random : nullptr);
  });
}

std::unique_ptr<MessageSink> VerifyingAccumulator::newSink() const {
  std::unique_ptr<Verification> verification = scheme_.startVerification(*key_->expanded);
  verification->begin(signature_ ? Bytes(*signature_) : Bytes());
  return verification;
}

void VerifyingAccumulator::absorb(Bytes part) {
  if (scheme_.features().needsSignatureFirst && (!signature_ || !held_.empty())) {
    hold(part);
  } else {
    Accumulator::absorb(part);
  }
}

void VerifyingAccumulator::hold(Bytes part) {
  constexpr std::size_t kLimit = CryptoPP::PQC::VerifierBase::MAX_BUFFERED_MESSAGE_LENGTH;
  const bool lostEarlierPart = std::exchange(lostPart_, true);
  if (part.size() > kLimit - held_.size()) {
    throw CryptoPP::InvalidArgument(
        describe(scheme_.info(),
                 "a message that comes before its signature, as in a filter, must be at most " +
                     std::to_string(kLimit) + " bytes long; VerifyStream() takes any length"));
  }
  held_.insert(held_.end(), part.begin(), part.end());
  lostPart_ = lostEarlierPart;
}

void VerifyingAccumulator::Restart() {
  Accumulator::Restart();
  signature_.reset();
  held_ = decltype(held_)();
  lostPart_ = false;
}

void VerifyingAccumulator::setSignature(Bytes signature) {
  // One byte too many is as wrong as any number.
  const Bytes kept = signature.first(std::min(signature.size(), scheme_.info().outputBytes + 1));
  signature_.emplace(kept.begin(), kept.end());
}

bool VerifyingAccumulator::verify() {
  bool isValid = false;
  try {
    if (signature_ && !lostPart_) {
      if (!held_.empty()) Accumulator::absorb(held_);
      isValid = static_cast<Verification&>(*endMessage()).finish(*signature_);
    }
  } catch (...) {
    Restart();
    throw;
  }
  Restart();
  return isValid;
}

void VerifyingAccumulator::finishMu(const ExternalMu& scheme, MutableBytes mu) {
  scheme.finishMu(mu, static_cast<Verification&>(*endMessage()));
}

}  // namespace pqcpp
