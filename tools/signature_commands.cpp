// pqcpp sign, verify and mu
#include <algorithm>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>

#include "pqcpp/signature.h"
#include "tools/commands.h"
#include "tools/digest_files.h"
#include "tools/input.h"
#include "tools/input_ledger.h"
#include "tools/key_files.h"
#include "tools/output.h"
#include "tools/printable.h"
#include "tools/stateful_keys.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

/// The library knows only that a stream failed, and the input knows why.
template <class Operation>
auto reading(Input& input, const Operation& operation) {
  try {
    return operation(input.stream());
  } catch (const CryptoPP::Exception&) {
    input.rethrowFailure();
    throw;
  }
}

/// A collision of the pre-hash is a forgery, so it must be as hard to find as the set is to break
/// (FIPS 204, section 5.4, and FIPS 205, section 10.2).
void warnOfWeakPreHash(const PQC::Scheme& scheme, const PQC::SignatureOptions& options) {
  const auto function = options.GetPreHash();
  const int needed = 128 + (scheme.Level() - 1) / 2 * 64;
  if (!function) return;
  const auto strength = static_cast<int>(8 * PQC::DigestLength(*function) / 2);
  if (strength >= needed) return;
  warn("the pre-hash is weaker than " + scheme.Name() + ": it has " + std::to_string(strength) +
       " bits of collision strength, not " + std::to_string(needed) +
       "; prefer sha512 or shake256");
}

/// `what` is "digest" or "mu".
CryptoPP::SecByteBlock readDigest(Input& file, std::size_t length, const std::string& what) {
  const std::string demand = file.name() + ": the " + what + " must be " + std::to_string(length) +
                             " bytes, raw or in hexadecimal, but this ";
  const auto contents = file.readAtMost(std::size_t{64} << 10);
  if (!contents) throw std::runtime_error(demand + "is over 64 KiB");
  try {
    return decodeDigest(*contents, length);
  } catch (const std::runtime_error& found) {
    throw std::runtime_error(demand + found.what());
  }
}

/// The file that is signed: a message, which is read once at most, or its digest or mu.
class Subject {
 public:
  explicit Subject(const Signed& files) : files_(files), input_(pathOf(files)) {}

  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] const char* noun() const {
    return files_.digest ? "digest" : files_.mu ? "mu" : "file";
  }

  /// Comes before signing or verifying, so that a bad digest is bad input whatever the signature.
  void prepare(const PQC::Scheme& scheme, const PQC::SignatureOptions& options) {
    constexpr std::size_t kMuBytes = 64;  // FIPS 204, Algorithm 7.
    warnOfWeakPreHash(scheme, options);
    if (files_.mu) {
      if (!scheme.Has(PQC::SchemeFeature::ExternalMu))
        throw std::runtime_error(scheme.Name() + " has no external mu");
      hashed_ = readDigest(input_, kMuBytes, noun());
    } else if (files_.digest) {
      const auto function = options.GetPreHash();
      if (!function) throw std::runtime_error("--digest needs --prehash, to name its function");
      hashed_ = readDigest(input_, PQC::DigestLength(*function), noun());
    }
  }

  CryptoPP::SecByteBlock signedBy(const PQC::Signer& signer) {
    if (files_.digest) return signer.SignDigest(PQC::SystemRNG(), hashed_);
    if (files_.mu) return signer.SignMu(PQC::SystemRNG(), hashed_);
    return reading(
        input_, [&](std::istream& stream) { return signer.SignStream(PQC::SystemRNG(), stream); });
  }

  CryptoPP::SecByteBlock signedBy(const PQC::StatefulSigner& signer) {
    return reading(
        input_, [&](std::istream& stream) { return signer.SignStream(PQC::SystemRNG(), stream); });
  }

  bool hasSignature(const PQC::Verifier& verifier, PQC::ByteView signature) {
    if (files_.digest) return verifier.VerifyDigest(hashed_, signature);
    if (files_.mu) return verifier.VerifyMu(hashed_, signature);
    return reading(input_,
                   [&](std::istream& stream) { return verifier.VerifyStream(stream, signature); });
  }

 private:
  static std::string pathOf(const Signed& files) {
    for (const auto& path : {files.message, files.digest, files.mu}) {
      if (path) return *path;
    }
    throw std::runtime_error("a message FILE, --digest or --mu is required");
  }

  Signed files_;
  Input input_;
  CryptoPP::SecByteBlock hashed_;
};

bool isPadded(const PQC::Scheme& scheme) { return !scheme.Has(PQC::SchemeFeature::VariableLength); }

/// Whether a signature can be valid only in the set with the other padding. Without padding, none
/// ends in zero.
bool fitsOnly(const PQC::Scheme& other, const PQC::Scheme& own, PQC::ByteView signature) {
  if (isPadded(own)) return signature.size() != own.SignatureLength();
  return signature.size() == other.SignatureLength() && signature.data()[signature.size() - 1] == 0;
}

/// Why the signature is not valid, or nothing if it is.
std::optional<std::string> faultOf(const PQC::Verifier& verifier, Subject& subject,
                                   Input& signature) {
  const PQC::Scheme own = verifier.GetKey().GetScheme();
  const auto other = own.WithOtherPadding();
  const auto bytes =
      signature.readAtMost(std::max(own.SignatureLength(), other.value_or(own).SignatureLength()));
  if (bytes && other && fitsOnly(*other, own, *bytes)) {
    const auto sameKey = PQC::VerifyingKey::FromBytes(*other, verifier.GetKey().ToBytes());
    if (subject.hasSignature(PQC::Verifier(sameKey, verifier.GetOptions()), *bytes)) {
      return std::string("the signature is ") + (isPadded(own) ? "not padded" : "padded") +
             ": it is one of " + other->Name() + ", but the key is one of " + own.Name();
    }
  } else if (bytes && subject.hasSignature(verifier, *bytes)) {
    return std::nullopt;
  }
  if (!bytes || bytes->size() > own.SignatureLength()) {
    return "the signature is longer than the " + std::to_string(own.SignatureLength()) +
           " bytes of " + own.Name();
  }
  return std::string("the signature is not valid for this ") + subject.noun() + ", " + own.Name() +
         " key and context";
}

}  // namespace

ExitCode sign(const KeySource& key, const PQC::SignatureOptions& options, const Signed& subject,
              const Destination& signature) {
  Subject input(subject);
  Output output(signature, Content::kData);
  output.refuseTerminal("-o FILE");
  const KeyFile file = readKeyFile(key);
  const LoadedKey loaded = loadKey(key, file, PQC::SchemeKind::Signature);
  if (file.kind == FileKind::kStatefulKey) {
    // A verifier refuses the options that the scheme lacks, before an index is spent.
    input.prepare(loaded.base().GetScheme(),
                  PQC::Verifier(loaded.verifyingKey(), options).GetOptions());
    StatefulKey stateful(key, file);
    output.write(input.signedBy(stateful.signer()));
    stateful.warnIfMovedForward();
  } else {
    const PQC::Signer signer(loaded.signingKey(), options);
    input.prepare(signer.GetKey().GetScheme(), signer.GetOptions());
    output.write(input.signedBy(signer));
  }
  output.commit();
  return ExitCode::kSuccess;
}

ExitCode verify(const KeySource& key, const PQC::SignatureOptions& options, const Signed& subject,
                const std::string& signature, bool quiet) {
  if (quiet) becomeQuiet();
  requireStandardOutputIsNoInput();
  Subject input(subject);
  const PQC::Verifier verifier(loadKey(key, PQC::SchemeKind::Signature).verifyingKey(), options);
  input.prepare(verifier.GetKey().GetScheme(), verifier.GetOptions());
  Input signatureFile(signature);
  if (const auto fault = faultOf(verifier, input, signatureFile)) {
    if (!quiet) printLine(std::cerr, "FAILED  " + input.name() + ": " + *fault);
    return ExitCode::kCheckFailed;
  }
  if (!quiet) {
    printLine(std::cout, "ok      " + input.name() + ": the " + verifier.AlgorithmName() +
                             " signature is valid");
  }
  return ExitCode::kSuccess;
}

ExitCode computeMu(const KeySource& key, const PQC::SignatureOptions& options,
                   const std::string& message, const Destination& mu) {
  Input input(message);
  Output output(mu, Content::kData);
  output.refuseTerminal("-o FILE");
  const PQC::Verifier verifier(loadKey(key, PQC::SchemeKind::Signature).verifyingKey(), options);
  warnOfWeakPreHash(verifier.GetKey().GetScheme(), verifier.GetOptions());
  output.write(reading(input, [&](std::istream& stream) { return verifier.ComputeMu(stream); }));
  output.commit();
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
