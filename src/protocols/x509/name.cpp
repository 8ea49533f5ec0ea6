// Reading, showing and comparing a distinguished name.
#include "protocols/x509/name.h"

#include <algorithm>
#include <optional>

#include "encoding/error.h"
#include "encoding/printable.h"
#include "encoding/text.h"
#include "protocols/x509/ascii.h"
#include "protocols/x509/fields.h"

namespace pqcpp::x509 {
namespace {

constexpr std::size_t kMaxNameBytes = 16 << 10;

struct Attribute {
  Bytes type;
  Bytes encoding;                   ///< Of the value.
  std::optional<std::string> text;  ///< In UTF-8, if the value is a string.
};
using RelativeName = std::vector<Attribute>;

std::string fromWide(Bytes units, std::size_t unitBytes) {
  constexpr ByteArray<4> kBigEndianMark{0, 0, 0xFE, 0xFF};
  if (units.size() % unitBytes != 0) encoding::fail("a name's string ends inside a character");
  Blob marked = blobOf(Bytes(kBigEndianMark).last(unitBytes));
  extend(marked, units);
  return std::string(asText(bytesOf(encoding::readText(marked))));
}

std::optional<std::string> textOf(const der::Element& value) {
  if (value.tag == der::kBmpString) return fromWide(value.contents, 2);
  if (value.tag == der::kUniversalString) return fromWide(value.contents, 4);
  if (value.tag == der::kTeletexString) {  // In practice it holds Latin-1.
    Blob units;
    for (const std::uint8_t character : value.contents) extend(units, ByteArray<2>{0, character});
    return fromWide(units, 2);
  }
  const bool isNarrow = value.tag == der::kUtf8String || value.tag == der::kPrintableString ||
                        value.tag == der::kIa5String;
  return isNarrow ? std::optional(std::string(asText(value.contents))) : std::nullopt;
}

std::vector<RelativeName> partsOfName(Bytes encoding) {
  if (encoding.size() > kMaxNameBytes) encoding::fail("a name is over the limit of 16 KiB");
  std::vector<RelativeName> parts;
  std::size_t count = 0;
  for (der::Reader sets = der::openSequence(encoding, "a name"); !sets.atEnd();) {
    RelativeName& part = parts.emplace_back();
    der::Reader attributes(sets.read(der::kSet, "a part of a name"));
    do {
      if (++count > PKIX::MAX_NAME_ATTRIBUTES)
        encoding::fail("a name is over the limit of 64 attributes");
      der::Reader fields(attributes.read(der::kSequence, "a name's attribute"));
      const Bytes type = readOid(fields);
      const der::Element value = fields.readAny("the value of a name's attribute");
      fields.requireEnd("the value of a name's attribute");
      part.push_back({type, value.encoding, textOf(value)});
    } while (!attributes.atEnd());
  }
  return parts;
}

/// RFC 5280, section 7.1, for ASCII. Other characters must be equal, which refuses more.
std::string folded(std::string_view text) {
  std::string words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.append(lowerCase(word)).push_back(' ');
  }
  return words;
}

std::string comparableForm(const std::vector<RelativeName>& parts) {
  std::string form;
  for (const RelativeName& part : parts) {
    std::vector<Blob> attributes;
    for (const auto& [type, encoding, text] : part) {
      const Blob value =
          text ? encode(der::kUtf8String, {asBytes(folded(*text))}) : blobOf(encoding);
      attributes.push_back(encode(der::kSequence, {encode(der::kObjectIdentifier, {type}), value}));
    }
    form += asText(encodeList(der::kSet, attributes));
  }
  return form;
}

/// RFC 4514, section 2.4.
std::string escaped(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = encoding::printableLength(text);
    const bool isSpecial = std::string_view("\"+,;<>\\").find(text[0]) != std::string_view::npos ||
                           (shown.empty() && (text[0] == '#' || text[0] == ' ')) || text == " ";
    if (isSpecial || length == 0) shown += '\\';
    shown += length == 0 ? hexOf(asBytes(text).first(1)) : std::string(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string shownAttribute(const Attribute& attribute) {
  const auto* const known = std::ranges::find_if(
      kAttributeTypes, [&](const AttributeType& type) { return type.oid.is(attribute.type); });
  return (known == kAttributeTypes.end() ? dottedOf(attribute.type) : std::string(known->name)) +
         '=' + (attribute.text ? escaped(*attribute.text) : '#' + hexOf(attribute.encoding));
}

}  // namespace

PKIX::Name readName(der::Reader& reader, const char* what) {
  const Bytes encoding = reader.readWhole(der::kSequence, what);
  return Access::name(blobOf(encoding), comparableForm(partsOfName(encoding)));
}

}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

Name::Name() : m_encoding{pqcpp::der::kSequence, 0} {}

Name Name::FromDER(ByteView encoding) {
  return pqcpp::x509::reading("the name", [&] {
    pqcpp::der::Reader reader(encoding);
    Name name = pqcpp::x509::readName(reader, "a name");
    reader.requireEnd("the name");
    return name;
  });
}

std::string Name::ToString() const {
  auto parts = pqcpp::x509::partsOfName(m_encoding);
  std::ranges::reverse(parts);
  std::string text;
  for (const auto& part : parts) {
    for (const auto& attribute : part) {
      if (!text.empty()) text += &attribute == &part.front() ? ',' : '+';
      text += pqcpp::x509::shownAttribute(attribute);
    }
  }
  return text;
}

}  // namespace CryptoPP::PQC::PKIX
