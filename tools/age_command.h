// What keygen, pubkey and info do for an age identity.
#pragma once

#include <cryptopp/secblock.h>

#include <string>

#include "tools/commands.h"

namespace pqcpp::tools {

bool namesAge(const NewKey& request);
ExitCode keygenAge(const NewKey& request, const Destination& output);

/// Whether a key file is one of age's identity files, even a damaged one or one of another type.
bool holdsAgeIdentity(const CryptoPP::SecByteBlock& contents);

/// A line with the recipient of each identity in the file.
std::string ageRecipientsOf(const KeySource& key, const CryptoPP::SecByteBlock& contents);

}  // namespace pqcpp::tools
