// pqcpp sign and verify
#include <iostream>
#include <string>

#include "pqcpp/signature.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/key_files.h"
#include "tools/output.h"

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

}  // namespace

ExitCode sign(const KeySource& key, const PQC::SignatureOptions& options,
              const std::string& message, const Destination& signature) {
  Input input(message);
  Output output(signature.path, Content::kData, signature.force,
                {message, key.password.file.value_or("")});
  const PQC::Signer signer(loadKey(key).signingKey(), options);
  output.write(reading(
      input, [&](std::istream& stream) { return signer.SignStream(PQC::SystemRNG(), stream); }));
  output.commit();
  return ExitCode::kSuccess;
}

ExitCode verify(const KeySource& key, const PQC::SignatureOptions& options,
                const std::string& message, const std::string& signature) {
  Input input(message);
  const PQC::Verifier verifier(loadKey(key).verifyingKey(), options);
  const auto failed = [&](const std::string& reason) {
    std::cerr << "FAILED  " + input.name() + ": " + reason + '\n';
    return ExitCode::kCheckFailed;
  };
  const auto bytes = Input(signature).readAtMost(verifier.SignatureLength());
  if (!bytes) {
    return failed("the signature is longer than the " + std::to_string(verifier.SignatureLength()) +
                  " bytes of " + verifier.AlgorithmName());
  }
  if (!reading(input, [&](std::istream& stream) { return verifier.VerifyStream(stream, *bytes); }))
    return failed("the signature is not valid for this file, " + verifier.AlgorithmName() +
                  " key and context");
  std::cout << "ok      " << input.name() << ": the " << verifier.AlgorithmName()
            << " signature is valid\n";
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
