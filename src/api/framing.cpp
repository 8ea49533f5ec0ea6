#include "api/framing.h"

#include <cstdint>
#include <string>

#include "api/checks.h"

namespace CryptoPP::PQC {

SignatureOptions SignatureOptions::Context(ByteView context) const {
  if (context.size() > 255) {
    throw InvalidArgument("a signature's context must be at most 255 bytes long, but is " +
                          std::to_string(context.size()));
  }
  SignatureOptions changed = *this;
  changed.m_context.assign(context.begin(), context.end());
  return changed;
}

SignatureOptions SignatureOptions::Deterministic(bool deterministic) const {
  SignatureOptions changed = *this;
  changed.m_deterministic = deterministic;
  return changed;
}

SignatureOptions SignatureOptions::PreHash(PreHashFunction function) const {
  SignatureOptions changed = *this;
  changed.m_preHash = function;
  return changed;
}

}  // namespace CryptoPP::PQC

namespace pqcpp {

using CryptoPP::PQC::SignatureOptions;

const SignatureScheme& signatureScheme(const Algorithm& algorithm,
                                       const SignatureOptions& options) {
  requireKind(algorithm.info(), Kind::kSignature);
  const auto& scheme = static_cast<const SignatureScheme&>(algorithm);
  const Features& features = scheme.info().features;
  const auto refuse = [&](const char* option) {
    throw CryptoPP::InvalidArgument(
        describe(scheme.info(),
                 std::string("this scheme has no ") + option + ", but the options ask for it"));
  };
  if (!features.hasContext() && !options.GetContext().empty()) refuse("context");
  if (!features.hasPreHash() && options.GetPreHash()) refuse("pre-hash mode");
  if (features.randomness == Randomness::kAlways && options.IsDeterministic())
    refuse("deterministic mode");
  return scheme;
}

SignatureOptions withPreHashOf(const CryptoPP::PQC::KeyBase& key, const SignatureOptions& options) {
  const auto bound = key.GetPreHash();
  if (!bound) return options;
  if (options.GetPreHash().value_or(*bound) != *bound) {
    throw CryptoPP::InvalidArgument(
        key.AlgorithmName() + ": the key's OID binds it to the pre-hash " +
        newPreHash(*bound).hash->AlgorithmName() + ", but the options ask for another");
  }
  return options.PreHash(*bound);
}

bool drawsRandomBytes(const SignatureScheme& scheme, const SignatureOptions& options) {
  return scheme.info().features.randomness != Randomness::kNever && !options.IsDeterministic();
}

Framing::Framing(const SignatureScheme& scheme, const SignatureOptions& options) {
  const Features& features = scheme.info().features;
  if (!features.hasContext()) return;
  const auto function = options.GetPreHash();
  const CryptoPP::PQC::ByteView context(options.GetContext());
  MutableBytes rest = prefix_;
  if (features.hasPreHash()) take(rest, 1).front() = function ? 1 : 0;
  take(rest, 1).front() = static_cast<std::uint8_t>(context.size());
  rest = append(rest, context);
  if (function) {
    preHash_ = newPreHash(*function);
    // 2.16.840.1.101.3.4.2.n, in DER.
    rest = append(rest, ByteArray<11>{0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02,
                                      static_cast<std::uint8_t>(*function)});
  }
  prefixLength_ = prefix_.size() - rest.size();
}

Bytes Framing::pass(Bytes part) {
  if (!preHash_.hash) return part;
  if (!part.empty()) preHash_.hash->Update(part.data(), part.size());
  return {};
}

Bytes Framing::finish() {
  if (!preHash_.hash) return {};
  preHash_.hash->TruncatedFinal(digest_.data(), preHash_.digestBytes);
  return Bytes(digest_).first(preHash_.digestBytes);
}

Message Framing::whole(Bytes message) {
  const Bytes passed = pass(message);
  return {prefix(), preHash_.hash ? finish() : passed};
}

}  // namespace pqcpp
