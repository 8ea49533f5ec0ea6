// pqcpp encap and decap
#include <iostream>
#include <stdexcept>
#include <string>

#include "pqcpp/kem.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/key_files.h"
#include "tools/output.h"
#include "tools/printable.h"

namespace pqcpp::tools {

namespace PQC = CryptoPP::PQC;

ExitCode encap(const KeySource& key, const Destination& ciphertext, const Destination& secret) {
  Output ciphertextFile(ciphertext, Content::kData);
  Output secretFile(secret, Content::kSecretData);
  ciphertextFile.refuseTerminal("-o FILE");
  secretFile.refuseTerminal("--secret FILE");
  if (ciphertextFile.sharesTargetWith(secretFile))
    throw std::runtime_error("the ciphertext and the secret must go to different places");
  const auto result = PQC::Encapsulator(loadKey(key, PQC::SchemeKind::KEM).encapsulationKey())
                          .Encapsulate(PQC::SystemRNG());
  ciphertextFile.write(result.ciphertext);
  ciphertextFile.finish();
  secretFile.write(result.sharedSecret);
  secretFile.commit();
  ciphertextFile.commit();
  return ExitCode::kSuccess;
}

ExitCode decap(const KeySource& key, const std::string& ciphertext, const Destination& secret) {
  Input input(ciphertext);
  Output output(secret, Content::kSecretData);
  output.refuseTerminal("--secret FILE");
  const PQC::Decapsulator decapsulator(loadKey(key, PQC::SchemeKind::KEM).decapsulationKey());
  const std::size_t length = decapsulator.GetKey().GetScheme().CiphertextLength();
  const auto bytes = input.readAtMost(length);
  if (!bytes || bytes->size() != length) {
    throw std::runtime_error(input.name() + ": a ciphertext of " + decapsulator.AlgorithmName() +
                             " is " + std::to_string(length) + " bytes long, but this is " +
                             (bytes ? std::to_string(bytes->size()) : "longer"));
  }
  try {
    output.write(decapsulator.Decapsulate(*bytes));
  } catch (const CryptoPP::InvalidCiphertext& error) {
    printLine(std::cerr, "FAILED  " + input.name() + ": " + error.what());
    return ExitCode::kCheckFailed;
  }
  output.commit();
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
