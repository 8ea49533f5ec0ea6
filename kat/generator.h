// The generators behind the known-answer files. For tests only: their seeds are published.
#pragma once

#include <cryptopp/cryptlib.h>

#include <memory>

#include "pqcpp/byte_view.h"
#include "pqcpp/scheme.h"

namespace pqcpp::kat {

using Generator = std::unique_ptr<CryptoPP::RandomNumberGenerator>;

/// The one that the scheme's submitters used. A seed has Drbg::kSeedBytes.
Generator generatorFor(const CryptoPP::PQC::Scheme& scheme, CryptoPP::PQC::ByteView seed);

/// Whether the scheme's records hold a signature alone, under a context that they do not show.
bool hasDetachedRecords(const CryptoPP::PQC::Scheme& scheme);

}  // namespace pqcpp::kat
