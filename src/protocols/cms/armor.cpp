#include "protocols/cms/armor.h"

#include <utility>

#include "common/base/text.h"
#include "encoding/base64.h"
#include "encoding/buffer.h"
#include "encoding/error.h"
#include "encoding/names.h"
#include "pqcpp/cms.h"

namespace pqcpp::cms {
namespace {

using CryptoPP::PQC::CMS::MAX_TEXT_AROUND_PEM;
using encoding::fail;

constexpr std::size_t kLinesInBatch = 1024;
/// More than any line that is looked for.
constexpr std::size_t kRecentCharacters = 32;

}  // namespace

PemWriter::PemWriter(Emit emit)
    : emit_(std::move(emit)),
      batches_(kLinesInBatch * base64::kLineBytes),
      text_("-----BEGIN CMS-----\n") {}

void PemWriter::put(Bytes input) {
  batches_.put(input, [this](Bytes lines) { write(lines); });
}

void PemWriter::finish() {
  write(batches_.last());
  emit_(asBytes("-----END CMS-----\n"));
}

void PemWriter::write(Bytes lines) {
  base64::appendLines(text_, lines);
  emit_(asBytes(text_));
  text_.clear();
}

PemReader::PemReader(Emit emit)
    : emit_(std::move(emit)), reader_([this](std::string_view text) {
        for (const char character : text) {
          if (place_ == Place::kInData) {
            readData(character);
          } else if (place_ == Place::kInEndLine) {
            readEndLine(character);
          } else {
            readOutside(character);
          }
        }
      }) {}

void PemReader::finish() {
  static_cast<void>(reader_.finish());  // Half a character can only lie outside a whole block.
  if (place_ == Place::kBefore) failWithoutBlock();
  if (place_ != Place::kAfter) fail("the PEM block is cut short: it has no END line");
}

void PemReader::readOutside(char character) {
  ++outsideBytes_;
  if (outsideBytes_ > MAX_TEXT_AROUND_PEM && place_ == Place::kBefore) failWithoutBlock();
  if (outsideBytes_ > MAX_TEXT_AROUND_PEM)
    fail("the text around the PEM block is over the limit of 1 MiB");
  if (recent_.size() == 2 * kRecentCharacters) recent_.erase(0, kRecentCharacters);
  recent_.push_back(character);
  isMime_ = isMime_ || recent_.ends_with("MIME-Version:");
  const bool isCms = recent_.ends_with("-----BEGIN CMS-----");
  if (!isCms && !recent_.ends_with("-----BEGIN PKCS7-----")) return;
  if (place_ == Place::kAfter) fail("there are several messages in PEM; give one at a time");
  endLine_ = isCms ? "-----END CMS-----" : "-----END PKCS7-----";
  recent_.clear();
  place_ = Place::kInData;
}

/// The branches tell digits from layout, and no digit from another.
void PemReader::readData(char character) {
  if (base64::isDigit(character)) {
    if (padding_ != 0) fail("the PEM block continues after its padding");
    digits_.push_back(character);
    if (digits_.size() == kLinesInBatch * base64::kLineCharacters) flush();
  } else if (character == '=') {
    ++padding_;
  } else if (character == '-') {
    if (padding_ > 2 || (digits_.size() + padding_) % 4 != 0)
      fail("the PEM block's Base64 is cut short or wrongly padded");
    flush();
    place_ = Place::kInEndLine;
    readEndLine(character);
  } else if (std::string_view(" \t\r\n").find(character) == std::string_view::npos) {
    fail("the PEM block holds " + quoted({&character, 1}) + ", which is not Base64");
  }
}

void PemReader::readEndLine(char character) {
  if (character != endLine_.front()) fail("the PEM block's END line does not match its BEGIN line");
  endLine_.erase(0, 1);
  if (endLine_.empty()) place_ = Place::kAfter;
}

void PemReader::flush() {
  SecByteBlock bytes(base64::decodedBytes(digits_.size()));
  // These are all digits, and PEM does not mind their spare bits.
  static_cast<void>(base64::decode(bytesOf(bytes), digits_));
  digits_.clear();
  emit_(bytesOf(bytes));
}

void PemReader::failWithoutBlock() const {
  fail(isMime_
           ? "this is S/MIME, not a bare message; `openssl cms -cmsout -outform DER` converts it"
           : "this is not a CMS message: it is neither BER nor PEM with -----BEGIN CMS-----");
}

}  // namespace pqcpp::cms
