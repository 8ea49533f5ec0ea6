// A message in PEM (RFC 7468, section 9), as a stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "api/transform.h"
#include "encoding/text.h"
#include "protocols/chunker.h"

namespace pqcpp::cms {

class PemWriter final : public Transform {
 public:
  explicit PemWriter(Emit emit);

  void put(Bytes input) override;
  void finish() override;

 private:
  void write(Bytes lines);

  Emit emit_;
  Chunker batches_;
  std::string text_;
};

/// Decodes the one block labelled CMS or PKCS7 in any form of text. White space, and text around
/// the block, do not matter. Bad input throws encoding::Error.
class PemReader final : public Transform {
 public:
  explicit PemReader(Emit emit);

  void put(Bytes input) override { reader_.put(input); }
  void finish() override;

 private:
  enum class Place : std::uint8_t { kBefore, kInData, kInEndLine, kAfter };

  void readOutside(char character);
  void readData(char character);
  void readEndLine(char character);
  void flush();
  [[noreturn]] void failWithoutBlock() const;

  Emit emit_;
  encoding::TextReader reader_;
  Place place_ = Place::kBefore;
  std::string recent_;   ///< The last characters outside the block.
  std::string endLine_;  ///< What has yet to come of it.
  std::string digits_;
  std::size_t padding_ = 0;
  std::size_t outsideBytes_ = 0;
  bool isMime_ = false;
};

}  // namespace pqcpp::cms
