#include "protocols/cms/spool.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "pqcpp/cms.h"
#include "protocols/cms/private_file.h"

namespace pqcpp::cms {

using CryptoPP::PQC::CMS::MAX_CONTENT_IN_MEMORY;

void Spool::put(Bytes bytes) {
  if (!file_ && bytes.size() > MAX_CONTENT_IN_MEMORY - size_) moveToFile();
  if (file_) {
    write(bytes);
  } else {
    const auto held = static_cast<std::size_t>(size_);
    if (held + bytes.size() > memory_.size())
      memory_.Grow(std::min(2 * held + bytes.size(), MAX_CONTENT_IN_MEMORY));
    append(bytesOf(memory_).subspan(held), bytes);
  }
  size_ += bytes.size();
}

void Spool::moveToFile() {
  std::error_code ignored;
  if (folder_.empty()) folder_ = std::filesystem::temp_directory_path(ignored).string();
  if (folder_.empty()) {
    throw CryptoPP::Exception(CryptoPP::Exception::IO_ERROR,
                              "CMS: content over 1 MiB needs a temporary file, but the folder that "
                              "TMPDIR or TEMP names does not exist");
  }
  file_ = {createPrivateFile(folder_), [](std::FILE* file) { return std::fclose(file); }};
  check(file_ != nullptr);
  write(bytesOf(memory_).first(static_cast<std::size_t>(size_)));
  memory_.New(kPieceBytes);
}

void Spool::write(Bytes bytes) {
  if (bytes.empty()) return;
  check(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void Spool::rewind() {
  position_ = 0;
  // It also writes what is buffered, and fails if the disk has no room for that.
  if (file_) check(std::fseek(file_.get(), 0, SEEK_SET) == 0);
}

MutableBytes Spool::next() {
  const auto size =
      static_cast<std::size_t>(std::min<std::uint64_t>(kPieceBytes, size_ - position_));
  const MutableBytes piece =
      bytesOf(memory_).subspan(file_ ? 0 : static_cast<std::size_t>(position_), size);
  if (file_) check(std::fread(piece.data(), 1, size, file_.get()) == size);
  position_ += size;
  return piece;
}

void Spool::replay(const Emit& emit) {
  rewind();
  while (position_ != size_) emit(next());
}

void Spool::check(bool succeeded) const {
  if (succeeded) return;
  throw CryptoPP::Exception(CryptoPP::Exception::IO_ERROR,
                            "CMS: cannot keep the content in a temporary file in " + folder_ +
                                ": " + std::generic_category().message(errno));
}

Spool::Reader::int_type Spool::Reader::underflow() {
  const MutableBytes piece = spool_->next();
  char* const start = reinterpret_cast<char*>(piece.data());
  setg(start, start, start + piece.size());
  return piece.empty() ? traits_type::eof() : traits_type::to_int_type(*start);
}

Spool::Reader::pos_type Spool::Reader::seekoff(off_type offset, std::ios::seekdir origin,
                                               std::ios::openmode /*mode*/) {
  const bool asksWhere = offset == 0 && origin == std::ios::cur;
  return {asksWhere ? static_cast<off_type>(spool_->position_) - (egptr() - gptr()) : -1};
}

Spool::Reader::pos_type Spool::Reader::seekpos(pos_type position, std::ios::openmode /*mode*/) {
  if (position != pos_type(0)) return {-1};
  spool_->rewind();
  setg(nullptr, nullptr, nullptr);
  return position;
}

}  // namespace pqcpp::cms
