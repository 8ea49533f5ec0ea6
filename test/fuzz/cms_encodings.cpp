// The two streaming readers below every CMS message: BER and PEM.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "encoding/error.h"
#include "protocols/cms/armor.h"
#include "protocols/cms/ber.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

/// Whether the reader takes the input in pieces of this size.
bool takes(Transform& reader, Bytes input, std::size_t pieceBytes) {
  try {
    while (!input.empty()) reader.put(take(input, std::min(input.size(), pieceBytes)));
    reader.finish();
    return true;
  } catch (const encoding::Error&) {
    return false;
  }
}

Emit appendingTo(Buffer& output) {
  return [&output](Bytes piece) { output.insert(output.end(), piece.begin(), piece.end()); };
}

/// The outline and the content.
std::optional<std::pair<Buffer, Buffer>> split(const Buffer& input, std::size_t pieceBytes) {
  Buffer content;
  cms::BerSplitter splitter(appendingTo(content));
  if (!takes(splitter, input, pieceBytes)) return std::nullopt;
  return std::pair(Buffer(splitter.outline().begin(), splitter.outline().end()), content);
}

void splitBer(const Buffer& input) {
  const auto parts = split(input, input.size());
  require(parts == split(input, 3), "the pieces do not matter");
  if (parts)
    require(split(parts->first, 5) == std::pair(parts->first, Buffer()), "an outline is its own");
}

std::optional<Buffer> unarmored(const Buffer& input, std::size_t pieceBytes) {
  Buffer output;
  cms::PemReader reader(appendingTo(output));
  return takes(reader, input, pieceBytes) ? std::optional(output) : std::nullopt;
}

void readPem(const Buffer& input) {
  require(unarmored(input, input.size()) == unarmored(input, 3), "the pieces do not matter");
}

std::vector<Buffer> berSamples() {
  return {{0x30, 0x80, 0x06, 0x01, 0x2A, 0xA0, 0x80, 0x30, 0x80, 0x24, 0x04, 0x04, 0x02, 1,
           2,    0x30, 0x80, 0xA0, 0x80, 0x24, 0x80, 0x04, 0x01, 3,    0x04, 0x81, 0x01, 4,
           0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0},
          {0x30, 0x82, 0x00, 0x0B, 0xA0, 0x09, 0x30, 0x07, 0x30, 0x03, 0x80, 0x01, 5, 0x05, 0x00}};
}

std::vector<Buffer> pemTexts() {
  const std::string text =
      "MIME-Version: 1.0\n-----BEGIN PKCS7-----\r\nMIAAAA==\r\n-----END PKCS7-----\n";
  const std::string plain = "-----BEGIN CMS-----\nMIAA\n-----END CMS-----\n";
  std::vector<Buffer> texts{{0xFF, 0xFE}, copyOf(text), copyOf(plain), copyOf(plain + plain)};
  for (const char character : text)
    texts[0].insert(texts[0].end(), {static_cast<std::uint8_t>(character), 0});
  return texts;
}

[[maybe_unused]] const bool kAdded =
    add("cms-ber", {berSamples, splitBer}) && add("cms-pem", {pemTexts, readPem});

}  // namespace
}  // namespace pqcpp::fuzz
