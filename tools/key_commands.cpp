// pqcpp keygen, pubkey and info
#include <cryptopp/filters.h>

#include <iostream>
#include <stdexcept>
#include <string>

#include "tools/age_keys.h"
#include "tools/cert_commands.h"
#include "tools/commands.h"
#include "tools/describe.h"
#include "tools/file_kinds.h"
#include "tools/fingerprint.h"
#include "tools/input_ledger.h"
#include "tools/key_files.h"
#include "tools/key_output.h"
#include "tools/output.h"
#include "tools/passwords.h"
#include "tools/printable.h"
#include "tools/quoting.h"
#include "tools/stateful_keys.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

/// Calls use(publicKey) with the file's public key, or its private key's public half.
template <class Use>
void withPublicKey(const LoadedKey& loaded, const Use& use) {
  if (isKem(loaded.base().GetScheme())) {
    use(loaded.encapsulationKey());
  } else {
    use(loaded.verifyingKey());
  }
}

/// The SHA-256 of the SubjectPublicKeyInfo.
std::string fingerprintOf(const PQC::PublicKeyBase& key) {
  std::string encoding;
  CryptoPP::StringSink sink(encoding);
  key.Save(sink);
  return sha256Of(encoding);
}

void describeAgeKeys(const KeyFile& file) {
  const bool isPrivate = file.kind == FileKind::kAgeIdentities;
  const auto identities = isPrivate ? identitiesIn(file) : PQC::Age::Keyring();
  const std::size_t classical = identities.GetX25519Identities().size();
  const bool isAllClassical = classical != 0 && identities.GetIdentities().empty();
  const std::string recipients = isAllClassical ? "" : recipientLinesOf(file);
  std::cout << "Holds:    age " << (isPrivate ? "identities" : "recipients")
            << (file.password ? ", encrypted\n" : "\n");
  if (classical != 0) std::cout << "X25519:   " << classical << ", classical, to decrypt only\n";
  if (isAllClassical) return;
  std::cout << "Scheme:   " << PQC::XWing::StaticAlgorithmName() << "\nRecipients:\n" << recipients;
}

void describeState(const PQC::SigningState& state) {
  printLine(std::cout, "Set:      " + state.parameters);
  std::cout << "Signatures remaining: " << state.Remaining();
  if (state.Remaining() != 0)
    std::cout << " (indices " << state.next << " to " << state.end - 1 << ')';
  std::cout << '\n';
}

}  // namespace

ExitCode keygen(const NewKey& request, const Destination& output) {
  const auto refuseParameters = [&] {
    if (request.parameters) throw std::runtime_error("only HSS, XMSS and XMSSMT take --parameters");
  };
  if (namesAge(request)) {
    refuseParameters();
    return keygenAge(request, output);
  }
  const auto scheme = findScheme(request.scheme);
  if (scheme.Has(PQC::SchemeFeature::Stateful)) return keygenStateful(scheme, request, output);
  refuseParameters();
  admit(scheme, request.allowBroken);
  Output file(output, Content::kPrivateKey);
  refuseBinaryOnTerminal(request.format.encoding, file);
  const auto password = newPassword(request.password, Lock::kKeyFile);
  if (isKem(scheme)) {
    writePrivateKey(file, PQC::DecapsulationKey(PQC::SystemRNG(), scheme), request.format,
                    password);
  } else {
    writePrivateKey(file, PQC::SigningKey(PQC::SystemRNG(), scheme), request.format, password);
  }
  file.commit();
  return ExitCode::kSuccess;
}

ExitCode pubkey(const KeySource& key, KeyEncoding encoding, const Destination& output) {
  Output result(output, Content::kPublicKey);
  refuseBinaryOnTerminal(encoding, result);
  const KeyFile file = readKeyFile(key);
  if (holdsAgeKeys(file)) {
    if (encoding != KeyEncoding::kText)
      throw std::runtime_error("an age recipient is plain text, and has no --der or --raw form");
    result.write(recipientLinesOf(file));
  } else {
    withPublicKey(loadKey(key, file), [&](const PQC::PublicKeyBase& publicKey) {
      writePublicKey(result, publicKey, encoding);
    });
  }
  result.commit();
  return ExitCode::kSuccess;
}

ExitCode info(const KeySource& key) {
  requireStandardOutputIsNoInput();
  const KeyFile file = readKeyFile(key);
  if (holdsAgeKeys(file)) {
    describeAgeKeys(file);
    return ExitCode::kSuccess;
  }
  if (describeCertificates(file)) return ExitCode::kSuccess;
  const LoadedKey loaded = loadKey(key, file);
  const PQC::Scheme scheme = loaded.base().GetScheme();
  std::string holds = "public key";
  if (const auto* privateKey = loaded.privateKey()) {
    holds = std::string("private key") + (privateKey->HasSeed() ? ", with its seed" : "") +
            (loaded.password ? ", encrypted" : "");
  }
  std::optional<PQC::SigningState> state;
  if (file.kind == FileKind::kStatefulKey) {
    state = stateOf(key, file);
    holds = std::string("private key, with state") + (state->IsEncrypted() ? ", encrypted" : "");
  }
  std::cout << "Holds:    " << holds << "\nScheme:   " << scheme.Name()
            << "\nKind:     " << kindOf(scheme) << "\nStatus:   " << statusOf(scheme);
  // With state, the level depends on the key's own hash.
  if (!scheme.Has(PQC::SchemeFeature::Stateful)) std::cout << "\nLevel:    " << scheme.Level();
  std::cout << "\nOID:      "
            << dottedOf(
                   std::visit([](const auto& any) { return any.GetAlgorithmID(); }, loaded.key))
            << '\n';
  withPublicKey(loaded, [](const PQC::PublicKeyBase& publicKey) {
    std::cout << "SHA-256:  " << fingerprintOf(publicKey) << '\n';
  });
  if (state) describeState(*state);
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
