// What the tests of HPKE and age share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "test/support/support.h"

namespace pqcpp::test {

/// Sends one message through a filter that has no attachment, `piece` bytes at a time, and adds
/// what comes out to `output`, even after a throw.
inline void pump(CryptoPP::BufferedTransformation& filter, PQC::ByteView input, std::string& output,
                 std::size_t piece = SIZE_MAX) {
  filter.Detach(new CryptoPP::StringSink(output));
  for (std::size_t done = 0; done < input.size();) {
    const std::size_t size = std::min(piece, input.size() - done);
    filter.Put(input.data() + done, size);
    done += size;
  }
  filter.MessageEnd();
}

inline std::string pumped(CryptoPP::BufferedTransformation&& filter, PQC::ByteView input,
                          std::size_t piece = SIZE_MAX) {
  std::string output;
  pump(filter, input, output, piece);
  return output;
}

inline std::string textOf(PQC::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

inline std::string fixture(const std::string& name) {
  return readFile(PQCPP_ENCRYPTION_FIXTURES "/" + name);
}

}  // namespace pqcpp::test
