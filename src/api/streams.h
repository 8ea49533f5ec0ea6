// A message that comes from a std::istream.
#pragma once

#include <cryptopp/cryptlib.h>

#include <iosfwd>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp {

/// An Exception of type IO_ERROR.
CryptoPP::Exception streamError(const SchemeInfo& info, std::string_view problem);

/// Throws one if the stream cannot be read to its end.
void readToEnd(const SchemeInfo& info, std::istream& stream, CryptoPP::HashTransformation& sink);

}  // namespace pqcpp
