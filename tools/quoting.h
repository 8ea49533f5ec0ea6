// What a message may repeat of an argument, which can be a secret in the wrong place.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "pqcpp/scheme.h"

namespace pqcpp::tools {

/// Whether an argument looks more like a key's text, Base64, hexadecimal or DER than like a name.
bool mayBeKey(const std::string& argument);

/// The argument, or words that stand for it if it may be a key.
std::string quotable(const std::string& argument);

/// The same, or "standard input" for "-".
std::string nameOfInput(const std::string& path);

/// Returns read(value). If that is refused, the error does not quote a value that may be a key.
template <class Read>
auto readDiscreetly(const char* option, const std::string& value, const Read& read) {
  try {
    return read(value);
  } catch (const CryptoPP::InvalidArgument&) {
    if (!mayBeKey(value)) throw;
    throw std::runtime_error(std::string(option) + " cannot take " + quotable(value));
  }
}

/// Any scheme, even a broken one. The error does not quote a name that may be a key.
CryptoPP::PQC::Scheme findScheme(const std::string& name);

/// The sets of a family, likewise.
std::vector<CryptoPP::PQC::Scheme> findFamily(const std::string& name);

}  // namespace pqcpp::tools
