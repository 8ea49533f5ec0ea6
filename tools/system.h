// What the command needs from the operating system. Failures throw std::system_error.
#pragma once

#include <cryptopp/secblock.h>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

namespace pqcpp::tools {

/// Makes the standard streams binary, and a closed pipe or a size limit an error of the write.
void prepareProcess();

bool isTerminal(std::FILE* stream);

/// fseek() beyond 2 GiB. Returns the new position, or nothing unless the stream is a regular file.
std::optional<std::int64_t> seek(std::FILE* stream, std::int64_t offset, int origin);

/// Creates a file that does not exist yet, for its owner alone if it is `secret`. It is removed if
/// the process is interrupted before forgetTemporary(path), and `path` must live until then.
std::FILE* createTemporary(const std::string& path, bool secret);
void forgetTemporary(const std::string& path);

/// Lets the system start to put the stream's contents on the disk, so that synchronise() has less
/// to wait for. Only a hint.
void startSynchronising(std::FILE* stream);

/// Returns when the stream's contents are on the disk.
void synchronise(std::FILE* stream);

/// Renames a file in one step. Without `replace`, it fails if `target` exists.
void publish(const std::string& temporary, const std::string& target, bool replace);

/// Reads a line from the terminal without showing it. Nothing if the process has no terminal.
std::optional<CryptoPP::SecByteBlock> readHiddenLine(const std::string& prompt);

}  // namespace pqcpp::tools
