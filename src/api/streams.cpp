#include "api/streams.h"

#include <cryptopp/secblock.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>

#include "api/checks.h"

namespace pqcpp {
namespace {

/// Some buffers report a failed read as the end. std::cin's leaves the fact in stdin, and libc++'s
/// std::filebuf only in errno.
bool endIsAnError(const std::istream& stream, int error) {
  if (stream.rdbuf() == std::cin.rdbuf() && std::ferror(stdin) != 0) return true;
  return dynamic_cast<const std::filebuf*>(stream.rdbuf()) != nullptr && error != 0 &&
         error != EINTR && error != ENOTTY;  // Reads that succeed can leave these two.
}

}  // namespace

CryptoPP::Exception streamError(const SchemeInfo& info, std::string_view problem) {
  return CryptoPP::Exception(CryptoPP::Exception::IO_ERROR, describe(info, problem));
}

void readToEnd(const SchemeInfo& info, std::istream& stream, CryptoPP::HashTransformation& sink) {
  // Otherwise a file that did not open would pass for the empty message.
  if (!stream.good())
    throw streamError(info, "the message's stream is not open, has failed, or is at its end");
  CryptoPP::SecByteBlock chunk(std::size_t{1} << 14);
  int error = 0;
  while (stream.good()) {
    errno = 0;
    try {
      stream.read(reinterpret_cast<char*>(chunk.data()),
                  static_cast<std::streamsize>(chunk.size()));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The stream's state tells an error from the end.
    }
    error = errno;
    sink.Update(chunk.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad() || !stream.eof() || endIsAnError(stream, error))
    throw streamError(info, "the message's stream could not be read to its end");
}

}  // namespace pqcpp
