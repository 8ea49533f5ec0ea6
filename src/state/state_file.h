// The text of a key file with state. docs/stateful.md has the format.
#pragma once

#include "common/base/bytes.h"
#include "encoding/buffer.h"
#include "pqcpp/state_store.h"

namespace pqcpp::state {

/// `file`, which decodes, with another state. Whatever stands around its block stays.
SecByteBlock withState(Bytes file, const CryptoPP::PQC::SigningState& state);

}  // namespace pqcpp::state
