// The files that the command parses by itself: digests and raw keys.
#include <stdexcept>
#include <string>
#include <variant>

#include "test/fuzz/target.h"
#include "tools/digest_files.h"
#include "tools/raw_keys.h"

namespace pqcpp::fuzz {
namespace {

std::vector<Buffer> digestFiles() {
  const std::string digits(64, 'a');
  return {Buffer(32), copyOf(digits + "  name\n"), copyOf("SHA256 (name) = " + digits + "\r\n")};
}

void readDigest(const Buffer& file) {
  try {
    require(tools::decodeDigest(file, 32).size() == 32, "a digest has the length asked for");
  } catch (const std::runtime_error&) {
    require(file != Buffer(32), "raw bytes of that length are a digest");
  }
}

std::vector<Buffer> rawKeys() {
  const PQC::Scheme& scheme = schemes().front();
  return {Buffer(scheme.SeedLength()), Buffer(scheme.PublicKeyLength()),
          Buffer(scheme.PrivateKeyLength())};
}

void readRawKey(const Buffer& file) {
  const PQC::Scheme& scheme = schemes().front();
  try {
    const PQC::AnyKey key = tools::decodeRawKey(scheme, {file.data(), file.size()});
    const auto bytes = std::visit([](const PQC::KeyBase& any) { return any.ToBytes(); }, key);
    require(file.size() == scheme.SeedLength() || copyOf(bytes) == file, "a key is its bytes");
  } catch (const std::runtime_error&) {
    require(file != Buffer(scheme.SeedLength()), "raw bytes of that length are a seed");
  }
}

[[maybe_unused]] const bool kAdded =
    add("digest", {digestFiles, readDigest}) && add("raw-key", {rawKeys, readRawKey});

}  // namespace
}  // namespace pqcpp::fuzz
