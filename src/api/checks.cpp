#include "api/checks.h"

#include <cryptopp/cryptlib.h>

#include <string>

#include "encoding/error.h"
#include "encoding/oid.h"

namespace pqcpp {
namespace {

void requireLength(const SchemeInfo& info, const Argument& argument) {
  if (argument.buffer.size() == argument.length) return;
  throw CryptoPP::InvalidArgument(describe(
      info, encoding::describeLength(argument.role, argument.length, argument.buffer.size())));
}

void requireApart(const SchemeInfo& info, const Argument& output, const Argument& other) {
  if (!overlap(output.buffer, other.buffer)) return;
  throw CryptoPP::InvalidArgument(describe(
      info, std::string("the buffer for the ") + output.role + " overlaps the " + other.role));
}

}  // namespace

std::string describe(const SchemeInfo& info, std::string_view problem) {
  return std::string(info.name).append(": ").append(problem);
}

const char* describe(Kind kind) { return kind == Kind::kKem ? "a KEM" : "a signature scheme"; }

CryptoPP::OID toCryptopp(const Oid& oid) {
  CryptoPP::OID result;
  for (const std::uint64_t arc : oid::arcsOf(oid.contents()))
    result += static_cast<CryptoPP::word32>(arc);
  return result;
}

void requireKind(const SchemeInfo& info, Kind kind) {
  if (info.kind == kind) return;
  throw CryptoPP::InvalidArgument(describe(
      info, std::string("this call needs ") + describe(kind) + ", but got " + describe(info.kind)));
}

void requireStateless(const SchemeInfo& info) {
  if (info.features.isStateful) throw CryptoPP::InvalidArgument(describe(info, kNeedsState));
}

void requireBuffers(const SchemeInfo& info, std::initializer_list<Argument> outputs,
                    std::initializer_list<Argument> inputs) {
  for (const Argument& output : outputs) requireLength(info, output);
  for (const Argument& input : inputs) requireLength(info, input);
  for (const Argument& output : outputs) {
    for (const Argument* later = &output + 1; later != outputs.end(); ++later)
      requireApart(info, output, *later);
    for (const Argument& input : inputs) requireApart(info, output, input);
  }
}

OtherScheme::OtherScheme(const SchemeInfo& wanted, std::string_view found)
    : InvalidMaterial(
          describe(wanted, "expected a key of this scheme, but got one of ").append(found)) {}

OtherScheme::OtherScheme(Kind wanted, const SchemeInfo& found)
    : InvalidMaterial(describe(found, std::string("expected the key of ") + describe(wanted) +
                                          ", but this is " + describe(found.kind))) {}

}  // namespace pqcpp
