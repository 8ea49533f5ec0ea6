// age's identities and recipients in the command's files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqcpp/age.h"
#include "tools/commands.h"
#include "tools/key_files.h"

namespace pqcpp::tools {

bool namesAge(const NewKey& request);
ExitCode keygenAge(const NewKey& request, const Destination& output);

/// Whether it is a file of identities or recipients.
bool holdsAgeKeys(const KeyFile& file);

/// The identities of such a file. It throws for a file of recipients.
CryptoPP::PQC::Age::Keyring identitiesIn(const KeyFile& file);

/// A line for each recipient in such a file, or for that of each post-quantum identity.
std::string recipientLinesOf(const KeyFile& file);

/// The recipients in a file for -R, which may also be a key file.
std::vector<CryptoPP::PQC::Age::Recipient> recipientsIn(const KeySource& source, KeyFile& file);

/// Adds what a file for -i holds. If that is nothing that can decrypt, it returns why.
std::optional<std::string> addIdentities(CryptoPP::PQC::Age::Keyring& keys,
                                         const KeySource& source);

}  // namespace pqcpp::tools
