#include "protocols/age/payload.h"

#include <string>
#include <utility>

#include "protocols/age/failure.h"

namespace pqcpp::age {
namespace {

/// An 11-byte big-endian counter, and the position. 2^64 chunks are out of any stream's reach.
ByteArray<Aead::kNonceBytes> nonceOf(std::uint64_t index, Position position) {
  ByteArray<Aead::kNonceBytes> nonce{};
  for (std::size_t i = 0; i < sizeof index; ++i)
    nonce[10 - i] = static_cast<std::uint8_t>(index >> (8 * i));
  nonce[11] = static_cast<std::uint8_t>(position);
  return nonce;
}

}  // namespace

PayloadWriter::PayloadWriter(std::unique_ptr<Aead> cipher, Emit emit)
    : cipher_(std::move(cipher)), emit_(std::move(emit)) {}

void PayloadWriter::put(Bytes input) {
  chunks_.put(input, [this](Bytes chunk) { seal(chunk, Position::kInner); });
}

void PayloadWriter::finish() { seal(chunks_.last(), Position::kLast); }

void PayloadWriter::seal(Bytes chunk, Position position) {
  const MutableBytes sealed = bytesOf(output_).first(chunk.size() + Aead::kTagBytes);
  cipher_->seal(sealed, nonceOf(index_++, position), {}, chunk);
  emit_(sealed);
}

PayloadReader::PayloadReader(std::unique_ptr<Aead> cipher, Emit emit)
    : cipher_(std::move(cipher)), emit_(std::move(emit)) {}

void PayloadReader::put(Bytes input) {
  chunks_.put(input, [this](Bytes sealed) { open(sealed, Position::kInner); });
}

void PayloadReader::finish() {
  const Bytes sealed = chunks_.last();
  if (sealed.size() < Aead::kTagBytes)
    fail("the file is cut short: its last chunk has no whole tag");
  if (sealed.size() == Aead::kTagBytes && index_ != 0)
    fail("the file is cut short or invalid: only an empty file may end with an empty chunk");
  open(sealed, Position::kLast);
}

void PayloadReader::open(Bytes sealed, Position position) {
  const MutableBytes chunk = bytesOf(output_).first(sealed.size() - Aead::kTagBytes);
  const auto opensAs = [&](Position assumed) {
    return cipher_->open(chunk, nonceOf(index_, assumed), {}, sealed);
  };
  if (opensAs(position)) {
    ++index_;
    return emit_(chunk);
  }

  // A full chunk that opens in the other position is genuine. The fault lies after it.
  const std::string name = "chunk " + std::to_string(index_ + 1);
  const bool isLast = position == Position::kLast;
  if (opensAs(isLast ? Position::kInner : Position::kLast)) {
    if (chunk.size() == kChunkBytes) emit_(chunk);
    fail((isLast ? "the file is cut short after " : "data follows the end of the file, after ") +
         name);
  }
  fail(name + " fails authentication: the file has been altered, reordered, cut or extended");
}

}  // namespace pqcpp::age
